import { pageKey } from '../../../page/address.ts';
import type { Row } from './source.ts';

/**
 * The tabs that show a page which another of `rows` shows too. Of one page's tabs the fullest
 * stays. One that holds anything which the fullest lacks, as an app's other view or a later load may, is no duplicate.
 */
export function findDuplicates(rows: Row[]): Set<Row> {
  const duplicates = new Set<Row>();
  const kept = new Map<string, Set<string>[]>();
  for (const row of rows.toSorted((a, b) => (b.content?.tokens ?? 0) - (a.content?.tokens ?? 0))) {
    if (!row.content) continue;
    const { page, sifting } = row.content;
    const texts = new Set(page.blocks.flatMap(({ id, text }) => (sifting.verdicts[id]?.keep ? text : [])));
    const key = pageKey(page.metadata.url || row.tab.url);
    const others = kept.get(key) ?? [];
    if (others.some((other) => [...texts].every((text) => other.has(text)))) duplicates.add(row);
    else kept.set(key, [...others, texts]);
  }
  return duplicates;
}
