import type { Block, Page, Span } from '../page/page.ts';
import type { Judgement } from '../page/verdict.ts';

/** Filters remember their answers by page. */
const barePages = new WeakMap<Page, Page>();

/** The page as its site made it, if captions were put at its end. They would outweigh all that the page itself says. */
function barePage(page: Page): Page {
  const [root] = page.boxes;
  const last = page.boxes.at(-1);
  if (!root || last?.tag !== 'transcript') return page;
  const bare = barePages.get(page) ?? {
    ...page,
    blocks: page.blocks.slice(0, last.start),
    boxes: [{ ...root, end: last.start }, ...page.boxes.slice(1, -1)],
  };
  barePages.set(page, bare);
  return bare;
}

/** Lets a filter that finds the content judge the rest of a page, and keeps its transcript. */
export async function judgeAroundTranscript(
  page: Page,
  blocks: Block[],
  judge: (blocks: Block[], page: Page) => Judgement | Promise<Judgement>,
): Promise<Judgement> {
  const { start, end } = page.transcript as Span;
  const bare = barePage(page);
  const own = blocks.filter(({ id }) => id < bare.blocks.length);
  const judgement = own.length > 0 ? await judge(own, bare) : { verdicts: [] };
  const verdicts = blocks.map(({ id, controlChars, text }, index) => {
    const verdict = judgement.verdicts[index];
    const isControl = controlChars === text.length && text.length < 20;
    const isSpoken = id >= start && id < end && !isControl;
    return verdict && !isSpoken ? verdict : { keep: true, score: 1, why: 'content' as const };
  });
  return { ...judgement, verdicts };
}
