import { Pace } from '../../page/pace.ts';
import type { Page } from '../../page/page.ts';
import type { Judge, Judgement, Verdict } from '../../page/verdict.ts';
import type { Candidate } from './candidate.ts';
import { Decision } from './decision.ts';
import { doubtOf } from './doubt.ts';
import { INVARIANTS } from './invariants/invariants.ts';
import * as Landmark from './landmarks.ts';
import { type Model, predict } from './model.ts';
import { type Survey, surveyOf } from './survey.ts';

const MIN_TEXT_CHARS = 1000;

function verdictOn(candidate: Candidate, cutOff: number): Verdict {
  const { isKept, chance, reason, block } = candidate;
  if (isKept) return { keep: true, score: Math.max(chance, cutOff), why: reason ?? 'content' };
  const isLinkHeavy = 2 * block.linkChars > block.text.length;
  const why = reason ?? (candidate.isIn(Landmark.NAV) ? 'navigation' : isLinkHeavy ? 'link-heavy' : 'boilerplate');
  return { keep: false, score: Math.min(chance, cutOff), why };
}

/** A bare title is no answer to a page full of text. Keeping nothing lets the chain fall back, and say so. */
function forgetBareTitle({ candidates, title, size, linked }: Survey): void {
  if (title && size.all - linked.all > MIN_TEXT_CHARS)
    title.isKept &&= candidates.some((other) => other.isKept && other !== title);
}

async function judgePage(page: Page, model: Model, keepsComments: boolean, pace: Pace): Promise<Judgement> {
  const survey = surveyOf(page);
  if (pace.isDue()) await pace.pause();
  const decision = new Decision(survey, await predict(survey, model, pace), keepsComments);
  for (const hold of Object.values(INVARIANTS)) hold(decision);
  forgetBareTitle(survey);
  const verdicts = survey.candidates.map((candidate) => verdictOn(candidate, decision.cutOff));
  return { verdicts, pageType: decision.type, doubt: doubtOf(decision) };
}

/** Finds the main content with a learned model. It always looks at the whole page, since a block is judged by its setting. */
export function autoJudge(model: Model): Judge<'auto'> {
  // A query runs the chain again at every keystroke, on the same page.
  const judgements = [new WeakMap<Page, Judgement>(), new WeakMap<Page, Judgement>()] as const;
  return async function judge({ comments = false }, blocks, { page, signal }) {
    // A reader has already chosen a selection, and XML has no menus.
    if (page.isSelection || page.boxes[0]?.tag !== 'html')
      return { verdicts: blocks.map(() => ({ keep: true, score: 1, why: 'content' })) };
    const cache = judgements[comments ? 1 : 0];
    const whole = cache.get(page) ?? (await judgePage(page, model, comments, new Pace(signal)));
    cache.set(page, whole);
    return { ...whole, verdicts: blocks.map(({ id }) => whole.verdicts[id] as Verdict) };
  };
}
