import type { Block } from '../../page/page.ts';
import type { Clue, Clues } from './clues.ts';

/** A short block. `before` is as in a clue. */
export type Line = Pick<Clue, 'text' | 'before' | 'after'>;

/** The clues and short lines that stand by the title, where a byline would, nearest first. */
export interface Masthead {
  clues: Clue[];
  lines: Line[];
}

const CLUES_AFTER = 45;
const BLOCKS_BEFORE = 4;
const BLOCKS_AFTER = 14;
const MAX_LINE_CHARS = 150;

export function mastheadOf(clues: Clues, blocks: Block[], title: number): Masthead {
  if (title < 0) return { clues: [], lines: [] };
  const start = Math.max(0, title - BLOCKS_BEFORE);
  // A wrapper holds the job title and date too, so the link or span inside it goes first.
  const order = ({ block, names }: Clue): number =>
    (block >= title ? block - title : 3 * (title - block)) + (/^(?:a|span|time) /.test(names) ? 0 : 2.5);
  let read: Clue[] | undefined;
  let lines: Line[] | undefined;
  return {
    // A page whose head gives its author and dates needs none.
    get clues(): Clue[] {
      read ??= clues.between(blocks, start, title + CLUES_AFTER).sort((a, b) => order(a) - order(b));
      return read;
    },
    get lines(): Line[] {
      lines ??= [...blocks.slice(title + 1, title + BLOCKS_AFTER), ...blocks.slice(start, title).reverse()]
        .filter(({ kind, text }) => kind !== 'code' && text && text.length < MAX_LINE_CHARS)
        .map(({ id, text }) => ({
          text,
          after: '',
          before: `\n${id - 1 === title ? '' : (blocks[id - 1]?.text ?? '')}`,
        }));
      return lines;
    },
  };
}
