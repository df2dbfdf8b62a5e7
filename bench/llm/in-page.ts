import { capture } from '../../src/capture/capture.ts';
import { judgeAuto } from '../../src/filters/auto/auto.ts';
import { type PromptBlock, toPassages } from '../../src/filters/llm/passages.ts';
import type { Judges } from '../../src/page/verdict.ts';
import { sift } from '../../src/pipeline/sift.ts';

export interface Sent {
  auto: PromptBlock[];
  whole: PromptBlock[];
}

/** What the extension would send for this page, after `auto` and without it. */
export async function read(): Promise<Sent> {
  const { page } = await capture(document);
  const { verdicts } = await sift(page, [{ type: 'auto' }], { auto: judgeAuto } as Judges);
  const whole = toPassages(page.blocks, page);
  return { auto: whole.filter((_, id) => verdicts[id]?.keep), whole };
}
