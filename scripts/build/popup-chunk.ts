import type { Rolldown } from 'vite';

const POPUP = /\/pages\/popup\//;

/** Each file that the popup loads is a trip through the browser, so the code that it shares with other pages is one. */
export const popupChunk: Rolldown.CodeSplittingGroup = {
  debugName: 'shared',
  includeDependenciesRecursively: false,
  name(id, context) {
    if (POPUP.test(id) || /\.css$|^\0vite\//.test(id)) return null;
    const importers = new Set([id]);
    for (const each of importers)
      for (const importer of context.getModuleInfo(each)?.importers ?? []) importers.add(importer);
    // What only the popup uses stays with it, or its styles would reach every page.
    const entries = [...importers].filter((importer) => !context.getModuleInfo(importer)?.importers.length);
    return entries.length > 1 && entries.some((entry) => POPUP.test(entry)) ? 'shared' : null;
  },
};
