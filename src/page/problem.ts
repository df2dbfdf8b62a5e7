import { sayList } from './say.ts';

/** Something that was skipped, cut or fell back, with a message that names the cause. */
export interface Problem {
  code: string;
  message: string;
  /** Set when the result is less than it seems: a few words for its headline, such as "40 of 500 rows". */
  missing?: string | undefined;
  /** Set when a step that the user asked for has failed, and left a result all the same: a sentence for its headline. */
  failure?: string | undefined;
}

/** A problem that makes a result partial. */
export interface Shortfall extends Problem {
  missing: string;
}

/** What the headline of a result must say. Nothing, if the result is whole. */
export function whatIsMissing(problems: readonly Problem[]): string | undefined {
  return sayList([...new Set(problems.flatMap(({ missing }) => missing ?? []))], 'semicolon') || undefined;
}

/** A failure that leaves no result, such as a page past the limits. */
export class WinnowError extends Error implements Problem {
  override readonly name = 'WinnowError';
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
