import { Totals } from '../totals.ts';
import type { Candidate } from './candidate.ts';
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
  /** The block that the page's description quotes. */
  summary: Candidate | undefined;
}

export function topicOf({ page: { metadata }, candidates, title }: Survey): Topic {
  const stems = [...metadata.title.toLowerCase().matchAll(STEM)]
    .slice(0, MAX_WORDS)
    .map((match) => match[1] ?? match[2]);
  const anyStem = new RegExp(stems.join('|') || '(?!)', 'gi');
  const { description = '' } = metadata;
  const quoted =
    description.length < 2 * SUMMARY_CHARS ? description : description.slice(SUMMARY_CHARS, 2 * SUMMARY_CHARS);
  let summary: Candidate | undefined;
  const mentions = Totals.of(candidates, (candidate) => {
    const { text } = candidate.block;
    if (!candidate.isJudged || text.length < MIN_CHARS || candidate === title) return 0;
    const opening = text.slice(0, CHARS_READ);
    if (!summary && quoted.length >= SUMMARY_CHARS && opening.includes(quoted)) summary = candidate;
    const found = opening.match(anyStem)?.length ?? 0;
    return found && ((found * text.length) / opening.length) | 0;
  });
  return { mentions, summary };
}
