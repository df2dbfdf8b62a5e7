import { compileQuery, matches } from 'media-query-fns';
import parseValue, { type Node } from 'postcss-value-parser';
import { SCREEN } from '../../../capture/sight/lengths.ts';

const ENVIRONMENT = {
  widthPx: SCREEN.width,
  heightPx: SCREEN.height,
  deviceWidthPx: SCREEN.width,
  deviceHeightPx: SCREEN.height,
  dppx: 1,
  prefersColorScheme: 'light',
} as const;
/** Pages ask for these to single out a browser other than Chromium. */
const OTHER_ENGINES = /-(?:moz|ms|o|apple)-|-webkit-(?:touch-callout|overflow-scrolling|hyphens)/i;

function queryHolds(query: string): boolean {
  try {
    return matches(
      compileQuery(query.replace(/-webkit-(min-|max-)?device-pixel-ratio\s*:\s*([\d.]+)/, '$1resolution:$2dppx')),
      ENVIRONMENT,
    );
  } catch {
    // A browser takes a query that it cannot read as false.
    return false;
  }
}

const MAX_KNOWN_LISTS = 2000;
const USUAL_LISTS: Record<string, boolean> = { '': true, all: true, screen: true, print: false };
const knownLists = new Map<string, boolean>();

/** Whether a media query list holds on a desktop screen. A site repeats the same few, so the answers are kept. */
export function mediaHolds(list: string): boolean {
  if (Object.hasOwn(USUAL_LISTS, list)) return USUAL_LISTS[list] as boolean;
  if (knownLists.size > MAX_KNOWN_LISTS) knownLists.clear();
  const holds = knownLists.get(list) ?? (!list.trim() || list.toLowerCase().split(',').some(queryHolds));
  knownLists.set(list, holds);
  return holds;
}

function conditionHolds(nodes: Node[]): boolean {
  const words = nodes.flatMap(({ type, value }) => (type === 'word' ? value.toLowerCase() : []));
  if (nodes.some(({ type, value }) => type === 'div' && value === ':'))
    return !OTHER_ENGINES.test(parseValue.stringify(nodes));
  const parts = nodes.flatMap((node) => {
    if (node.type !== 'function') return [];
    return /^(?:not|and|or|)$/i.test(node.value) ? conditionHolds(node.nodes) !== /^not$/i.test(node.value) : true;
  });
  if (words[0] === 'not') return !parts[0];
  return words.includes('or') ? parts.includes(true) : !parts.includes(false);
}

/** Whatever `@supports` asks for is taken as supported, unless it belongs to another browser. */
export const isSupported = (condition: string): boolean => conditionHolds(parseValue(condition).nodes);
