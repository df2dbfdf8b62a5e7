import { randomBytes } from 'node:crypto';
import { WinnowError } from '../page/problem.ts';
import { estimateTokens } from '../text/tokens.ts';
import { inParts } from './parts.ts';

/** What a tool has to give. */
export interface Answer {
  /** Lines that say what the text lacks. They come first. */
  notes: string[];
  /** The best passages, where a query matches more than one reply holds. */
  best?: string | undefined;
  text: string;
}

const MAX_SHELVED = 16;
const MAX_NOTE_CHARS = 300;
/** The notes get no more of a reply than this, and the rest are counted. */
const NOTES_SHARE = 0.3;
const CURSOR = /^(\w+)-(\d+)$/;

const moreLine = (cursor: string): string => `Partial: there is more. Call again with cursor "${cursor}".\n\n`;
const MORE_TOKENS = estimateTokens(moreLine('a1b2c3d4-1000'));

function headOf(notes: string[], maxTokens: number): string {
  const lines = notes.map((note) => `${note.replace(/[\p{C}\s]+/gu, ' ').slice(0, MAX_NOTE_CHARS)}\n`);
  let count = Math.min(1, lines.length);
  while (count < lines.length && estimateTokens(lines.slice(0, count + 1).join('')) <= NOTES_SHARE * maxTokens) count++;
  const rest = count < lines.length ? `(${lines.length - count} more notes)\n` : '';
  return count > 0 ? `${lines.slice(0, count).join('')}${rest}\n` : '';
}

/** How many of a reply's tokens are left for the page's own text. */
export const roomFor = (notes: string[], maxTokens: number): number =>
  Math.max(maxTokens / 4, maxTokens - MORE_TOKENS - estimateTokens(headOf(notes, maxTokens)) - 2);

interface Shelved {
  /** The parts after the first reply, at the size that was last asked for. */
  parts: string[];
  maxTokens: number;
}

/** Keeps the long answers that were given last, so that going on with one reads no page again. */
export class Shelf {
  private readonly answers = new Map<string, Shelved>();

  /** The first reply. */
  begin({ notes, best, text }: Answer, maxTokens: number): string {
    const head = headOf(notes, maxTokens);
    if (best === undefined && estimateTokens(head + text) <= maxTokens) return head + text;
    const room = roomFor(notes, maxTokens);
    const [first = '', ...parts] = best === undefined ? inParts(text, room) : [best, ...inParts(text, room)];
    return (parts.length > 0 ? moreLine(`${this.shelve({ parts, maxTokens })}-0`) : '') + head + first;
  }

  /** The reply that a cursor names. It is the same each time, so a call can be repeated. */
  resume(cursor: string, maxTokens?: number): string {
    const [, id = '', place = ''] = CURSOR.exec(cursor.trim()) ?? [];
    const shelved = this.answers.get(id);
    const part = shelved?.parts[Number(place)];
    if (!shelved || part === undefined)
      throw new WinnowError('bad-cursor', 'This cursor is unknown or too old. Call again without it.');
    this.shelve(shelved, id);
    if (maxTokens !== undefined && maxTokens !== shelved.maxTokens)
      return this.begin({ notes: [], text: shelved.parts.slice(Number(place)).join('') }, maxTokens);
    const next = Number(place) + 1;
    return (next < shelved.parts.length ? moreLine(`${id}-${next}`) : '') + part;
  }

  private shelve(shelved: Shelved, id = randomBytes(4).toString('hex')): string {
    this.answers.delete(id);
    this.answers.set(id, shelved);
    if (this.answers.size > MAX_SHELVED) this.answers.delete(this.answers.keys().next().value as string);
    return id;
  }
}
