import { Pace } from '../../page/pace.ts';
import type { Block, Page } from '../../page/page.ts';
import type { Judge, Reason, Verdict } from '../../page/verdict.ts';
import { decide } from './decide.ts';
import type { Decision } from './decision.ts';
import { Landmark } from './landmarks.ts';
import stored from './model.json' with { type: 'json' };
import { loadModel, type Model, predict } from './model.ts';
import { Survey } from './survey.ts';

function reasonFor({ survey, kept, settled }: Decision, block: Block): Reason {
  const reason = settled[block.id];
  if (reason) return reason;
  if (kept[block.id]) return 'content';
  if ((survey.boxes[block.box]?.landmarks ?? 0) & Landmark.nav) return 'navigation';
  return block.linkChars > block.text.length / 2 ? 'link-heavy' : 'boilerplate';
}

async function decisionOf(page: Page, model: Model, keepComments: boolean, pace: Pace): Promise<Decision> {
  const survey = new Survey(page);
  if (pace.isDue()) await pace.pause();
  const { logits, types } = await predict(survey, model, pace);
  return decide(survey, logits, types, keepComments);
}

/** Finds the main content with a learned model. It always looks at the whole page, since a block is judged by its setting. */
export function autoJudge(model: Model): Judge<'auto'> {
  // A query runs the chain again at every keystroke, on the same page.
  const decisions = [new WeakMap<Page, Decision>(), new WeakMap<Page, Decision>()] as const;
  return async ({ comments = false }, blocks, { page, signal }) => {
    // A reader has already chosen a selection, and XML has no menus.
    if (page.partial || page.boxes[0]?.tag !== 'html')
      return { verdicts: blocks.map(() => ({ keep: true, score: 1, why: 'content' })) };
    const cache = decisions[comments ? 1 : 0];
    const decision = cache.get(page) ?? (await decisionOf(page, model, comments, new Pace(signal)));
    cache.set(page, decision);
    const verdicts = blocks.map((block): Verdict => {
      const keep = decision.kept[block.id] === 1;
      const chance = decision.chances[block.id] as number;
      return {
        keep,
        score: keep ? Math.max(chance, decision.cutOff) : Math.min(chance, decision.cutOff),
        why: reasonFor(decision, block),
      };
    });
    return { verdicts, pageType: decision.type };
  };
}

export const judgeAuto = autoJudge(loadModel(stored));
