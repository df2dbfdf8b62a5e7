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
    return [...importers].some((importer) => POPUP.test(importer)) ? 'shared' : null;
  },
};
