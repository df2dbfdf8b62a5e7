import { once } from 'node:events';
import { withoutPasswords } from '../library/node/address.ts';
import { lineOf } from '../library/node/wording.ts';
import type { Problem } from '../page/problem.ts';

/** One line, with no password in it, and nothing that a terminal would obey. */
export function tell(line: string): void {
  process.stderr.write(`${withoutPasswords(line).replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, ' ')}\n`);
}

export function complain(message: string): void {
  tell(`winnow: ${message}`);
}

export function warn(problem: Problem, input?: string): void {
  complain(input === undefined ? lineOf(problem) : `${input}: ${lineOf(problem)}`);
}

/** It waits for a slow reader, so that pages do not pile up in memory. */
export async function print(text: string): Promise<void> {
  const { stdout } = process;
  if (!stdout.write(stdout.isTTY ? text.replace(/[^\P{Cc}\n\t]/gu, '') : text)) await once(stdout, 'drain');
}
