import type { Block } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import type { Survey } from './survey.ts';

const MAX_WORDS = 8;
const MIN_CHARS = 30;
const CHARS_READ = 400;
const SUMMARY_CHARS = 24;
/** The first five letters of a word stand for all its forms. In an unspaced script, any two characters do. */
const STEM = /([0-9a-z\xC0-\u1FFF]{4,5})[0-9a-z\xC0-\u1FFF]*|([\u3040-\uD7FF]{2})/g;

/** How the blocks agree with what the page says that it is about, in whatever language. */
export interface Topic {
  /** How often each block uses a word of the title. */
  mentions: Totals;
  /** The block that the page's description quotes, or -1. */
  summary: number;
}

export function topicOf({ page: { blocks, metadata }, judged, title }: Survey): Topic {
  const stems = [...metadata.title.toLowerCase().matchAll(STEM)]
    .slice(0, MAX_WORDS)
    .map((match) => match[1] ?? match[2]);
  const anyStem = new RegExp(stems.join('|') || '(?!)', 'gi');
  const { description = '' } = metadata;
  const quoted =
    description.length < 2 * SUMMARY_CHARS ? description : description.slice(SUMMARY_CHARS, 2 * SUMMARY_CHARS);
  const sums = new Int32Array(blocks.length + 1);
  let summary = -1;
  for (let id = 0, at = 0, sum = 0; id < blocks.length; sums[++id] = sum) {
    if (judged[at] !== id) continue;
    at++;
    const { text } = blocks[id] as Block;
    if (text.length < MIN_CHARS || id === title) continue;
    const opening = text.slice(0, CHARS_READ);
    const found = opening.match(anyStem)?.length ?? 0;
    if (found) sum += ((found * text.length) / opening.length) | 0;
    if (summary < 0 && quoted.length >= SUMMARY_CHARS && opening.includes(quoted)) summary = id;
  }
  return { mentions: new Totals(sums), summary };
}
