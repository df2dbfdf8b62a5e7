import type { TreeElement } from '../page/tree.ts';
import { element } from './element.ts';

/** The paragraph that names where an excerpt is from, if the page has an address to link to. */
export function sourceLine(url: string, published?: string): TreeElement[] {
  if (!/^(?:https?|file):/.test(url)) return [];
  const date = published ? [` (${published.slice(0, 10)})`] : [];
  return [element('p', ['Source: ', element('a', [url], { href: url }), ...date])];
}
