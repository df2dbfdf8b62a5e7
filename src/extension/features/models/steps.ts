import { passageText } from '../../../filters/llm/passages.ts';
import { UNJUDGED } from '../../../filters/llm/unjudged.ts';
import { keepSimilar } from '../../../filters/semantic.ts';
import type { Provider } from '../../../page/options.ts';
import type { Block } from '../../../page/page.ts';
import type { Problem } from '../../../page/problem.ts';
import type { JudgeContext, Verdict } from '../../../page/verdict.ts';
import { Corrections } from '../../content/corrections.ts';
import type { ModelStep } from '../../content/judges.ts';
import type { View } from '../../content/view.ts';
import { plural, t } from '../../platform/i18n.ts';

/** A step answers from what the worker gave it. The tab never learns the provider. */
const provider: Provider = { kind: 'browser' };

export function keptBlocks({ page, sifting }: View): Block[] {
  return page.blocks.filter(({ id }) => sifting.verdicts[id]?.keep);
}

function unseenProblems(count: number, key: 'modelsUnseenKept' | 'modelsUnseenSkipped'): Problem[] {
  const missing = key === 'modelsUnseenSkipped' ? t('modelsUnseenMissing') : undefined;
  return count > 0 ? [{ code: 'unseen-by-model', message: plural(key, count), missing }] : [];
}

/** `keep` is about the blocks that `asked` kept. Blocks are found again by their text if the page changes. */
export function llmStep(instruction: string, asked: View, keep: (boolean | null)[], problems: Problem[]): ModelStep {
  const choices = new Corrections();
  const sent = new Corrections();
  for (const [at, { id }] of keptBlocks(asked).entries()) {
    choices.set(asked.page, [id], keep[at] ?? undefined);
    sent.set(asked.page, [id], true);
  }

  return {
    filter: { type: 'llm', instruction, provider },
    judge(_filter: unknown, blocks: Block[], { page }: JudgeContext) {
      const [chosen, known] = [choices.on(page), sent.on(page)];
      const verdicts = blocks.map(({ id }): Verdict => {
        const choice = chosen.get(id);
        return choice === undefined ? UNJUDGED : { keep: choice, score: Number(choice), why: 'model' };
      });
      const unseen = blocks.filter(({ id }) => !known.has(id)).length;
      return { verdicts, problems: [...problems, ...unseenProblems(unseen, 'modelsUnseenKept')] };
    },
  };
}

/** `scores` are those of the blocks that `asked` kept. Gives the step for any threshold. */
export function semanticSteps(query: string, asked: View, scores: number[]): (threshold: number) => ModelStep {
  const scoreOf = new Map(keptBlocks(asked).map((block, at) => [passageText(block), scores[at]]));
  return (threshold) => ({
    filter: { type: 'semantic', query, threshold, provider },
    judge(_filter: unknown, blocks: Block[], { page }: JudgeContext) {
      const known = blocks.map((block) => scoreOf.get(passageText(block)));
      const unseen = known.filter((score) => score === undefined).length;
      return {
        verdicts: keepSimilar(
          blocks,
          page,
          known.map((score) => score ?? 0),
          threshold,
        ),
        problems: unseenProblems(unseen, 'modelsUnseenSkipped'),
      };
    },
  });
}
