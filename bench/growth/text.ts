export const SENTENCE = 'describes one more step of the long procedure in plain words.';

/** Repeats some markup, each time with a mark of its own, so that lost text can be counted. */
export function times(count: number, write: (mark: string, index: number) => string): string {
  return Array.from({ length: count }, (_, index) => write(`item${index}`, index)).join('');
}
