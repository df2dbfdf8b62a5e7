import * as v from 'valibot';
import { type Problem, WinnowError, whatIsMissing } from '../../page/problem.ts';
import { sayPostponed } from '../../page/say.ts';
import { t } from './i18n.ts';
import { isLive } from './live.ts';

export const noticeSchema = v.object({
  tone: v.picklist(['success', 'info', 'warning', 'error']),
  message: v.string(),
  details: v.optional(v.array(v.string())),
});

/** Something to tell the user, in the popup or on the page. */
export type Notice = v.InferOutput<typeof noticeSchema>;

/** Goes by name, since each injected script has its own copy of the class. */
export function toProblem(error: unknown): Problem {
  if (!isLive()) return { code: 'updated', message: t('extensionUpdated') };
  const { name, code, message } = Object(error) as Partial<WinnowError>;
  if (name === 'WinnowError' && code && message) return { code, message };
  if ((name as string) === 'AbortError') return { code: 'cancelled', message: t('cancelled') };
  return { code: 'unexpected', message: t('unexpectedError', message ?? String(error)) };
}

export function toError({ code, message }: Problem): WinnowError {
  return new WinnowError(code, sayPostponed(message));
}

export function failureNotice(error: unknown): Notice {
  const { code, message } = toProblem(error);
  return { tone: code === 'cancelled' ? 'info' : 'error', message };
}

export type Result = 'copy' | 'note' | 'page' | 'document';

/** Says what failed and what is missing. Empty for a result that is all that it seems. */
export function headlineOf(result: Result, problems: readonly Problem[]): string {
  const missing = whatIsMissing(problems);
  const failure = problems.find((problem) => problem.failure)?.failure;
  return [failure, missing && t(`partial_${result}`, missing)].filter(Boolean).join(' ');
}

/** Every interface reports a result through this, so that none can headline a partial one as a success. */
export function resultNotice(result: Result, done: Notice, problems: readonly Problem[]): Notice {
  const details = [...new Set([...(done.details ?? []), ...problems.map(({ message }) => message)])];
  const message = headlineOf(result, problems);
  if (message && done.tone !== 'error') return { tone: 'warning', message, details: [done.message, ...details] };
  return {
    tone: done.tone === 'success' && problems.length > 0 ? 'warning' : done.tone,
    message: done.message,
    details,
  };
}

/** The same for a result that is on show: what it lacks comes first, under one headline. */
export function problemNotices(
  problems: readonly Problem[],
  tone: Notice['tone'] = 'warning',
  result: Result = 'page',
): Notice[] {
  const message = headlineOf(result, problems);
  const isGrave = ({ missing, failure }: Problem): boolean => Boolean(missing || failure);
  const details = [...new Set(problems.filter(isGrave).map((problem) => problem.message))];
  const remarks = problems.flatMap((problem): Notice[] =>
    isGrave(problem) ? [] : [{ tone, message: problem.message }],
  );
  return message ? [{ tone: 'warning', message, details }, ...remarks] : remarks;
}
