import { pageKey } from '../../../page/address.ts';
import type { TabContent } from './read-tab.ts';
import type { Row } from './row-source.ts';

export function keptTexts({ page, sifting }: TabContent): string[] {
  return page.blocks.flatMap(({ id, text }) => (sifting.verdicts[id]?.keep ? text : []));
}

/**
 * The tabs that show a page which another of `rows` shows too. Of one page's tabs the fullest
 * stays. One that holds anything which the fullest lacks, as an app's other view or a later load may, is no duplicate.
 */
export function findDuplicates(rows: Row[]): Set<Row> {
  const byPage = new Map<string, Row[]>();
  for (const row of rows.toSorted((a, b) => (b.content?.tokens ?? 0) - (a.content?.tokens ?? 0))) {
    const key = pageKey(row.content?.page.metadata.url || row.tab.url);
    if (row.content) byPage.set(key, [...(byPage.get(key) ?? []), row]);
  }
  const duplicates = new Set<Row>();
  for (const alike of byPage.values()) {
    const kept: Set<string>[] = [];
    for (const row of alike.length > 1 ? alike : []) {
      const texts = keptTexts(row.content as TabContent);
      if (kept.some((other) => texts.every((text) => other.has(text)))) duplicates.add(row);
      else kept.push(new Set(texts));
    }
  }
  return duplicates;
}
