import { titleBlock } from '../page/title-block.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';

const DUPLICATE: Verdict = { keep: false, score: 0, why: 'duplicate' };

/** Each page's verdicts, with the title and the opening that it repeats dropped. */
export function withoutRepeats(pages: readonly SiftedPage[]): Verdict[][] {
  const seen = new Set<string>();
  return pages.map(({ page, sifting }, index) => {
    const verdicts = [...sifting.verdicts];
    const title = index > 0 && titleBlock(page, verdicts);
    if (title) verdicts[title.id] = DUPLICATE;
    const kept = page.blocks.filter(({ id }) => verdicts[id]?.keep);
    for (const { id, text } of kept) {
      if (!text || !seen.has(text)) break;
      verdicts[id] = DUPLICATE;
    }
    for (const { text } of kept) seen.add(text);
    return verdicts;
  });
}
