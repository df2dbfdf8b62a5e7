import { type Problem, WinnowError } from '../../page/problem.ts';
import { say, sayCount } from '../../page/say.ts';
import type { Verdict } from '../../page/verdict.ts';
import { estimateTokens } from '../../text/tokens.ts';

/** Guards against a surprise bill: about 120 requests of the default size. */
const MAX_SENT_TOKENS = 500_000;

/** A block that the model did not judge stays in. */
export const UNJUDGED: Verdict = { keep: true, score: 0.5, why: 'unjudged' };

/** Lets cancellation and programming errors through. */
export function asFailure(error: unknown): WinnowError {
  if (error instanceof WinnowError) return error;
  throw error;
}

export function unjudgedProblem({ code, message }: Problem, count: number, total: number): Problem {
  const outcome = count === total ? say('modelJudgedNothing') : sayCount('modelJudgedPart', count, total);
  const failure = say(count === total ? 'modelFailedWholly' : 'modelFailedPartly');
  return { code, message: `${outcome} ${message}`, failure };
}

export function refuseIfTooLong(texts: string[]): void {
  const tokens = texts.reduce((sum, text) => sum + estimateTokens(text), 0);
  if (tokens <= MAX_SENT_TOKENS) return;

  throw new WinnowError('too-large', say('modelTextTooLarge', tokens, MAX_SENT_TOKENS));
}
