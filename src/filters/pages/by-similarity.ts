import type { Embed, Rate } from '../../page/model.ts';
import { type MessageKey, say } from '../../page/say.ts';
import { detectLanguage, languageCode, loadLanguage } from '../../text/language.ts';
import { loadStemmer } from '../../text/stemmers.ts';
import { termCosine, termVector } from '../query/cosine.ts';
import { Lexicon, termsOf } from '../query/lexicon.ts';
import { closenessOf, modelKnows } from '../query/ratings.ts';
import { semanticScores } from '../semantic.ts';
import { decide, type PageFilter, type PageSummary } from './page-filter.ts';

const contentOf = (page: PageSummary): string => page.text.trim() || page.metadata.title;

const SIMILARITY = ['reasonSimilar', 'reasonNotSimilar'] as const;
const MEANING = ['reasonClose', 'reasonNotClose'] as const;

function explain(
  [reached, missed]: readonly [MessageKey, MessageKey],
  query: string,
  score: number,
  threshold: number,
): string {
  // Rounded down, so that a score just under the threshold does not read as equal to it.
  return say(score >= threshold ? reached : missed, query, Math.floor(score * 100) / 100, threshold);
}

/** Keeps a page whose term-frequency cosine with the query reaches the threshold. */
export function byCosineSimilarity(query: string, threshold = 0.25): PageFilter {
  return async (page, context) => {
    const content = contentOf(page);
    const code = detectLanguage(content.slice(0, 2000), languageCode(page.metadata.language));
    const lexicon = new Lexicon(await loadLanguage(code, loadStemmer));
    const score = termCosine(termVector(lexicon.termsIn(query)), termVector(termsOf(lexicon.read(content))));
    return decide(score >= threshold, explain(SIMILARITY, query, score, threshold), context);
  };
}

/** Keeps a page whose closest part has an embedding within `threshold` cosine of the query's. */
export function byEmbedding(query: string, embed: Embed, threshold = 0.3): PageFilter {
  return async (page, context) => {
    const [score = 0] = await semanticScores(embed, query, [contentOf(page)], context?.signal);
    return decide(score >= threshold, explain(MEANING, query, score, threshold), context);
  };
}

/** The same with the local model, whose closeness also runs from 0 to 1. In a language it does not know, words decide. */
export function byRating(query: string, rate: Rate, threshold = 0.3): PageFilter {
  return async (page, context) => {
    const content = contentOf(page);
    const language = detectLanguage(content.slice(0, 2000), languageCode(page.metadata.language));
    if (!modelKnows(language, query, content.slice(0, 2000))) return byCosineSimilarity(query)(page, context);
    const score = await closenessOf(rate, query, content, context?.signal);
    return decide(score >= threshold, explain(MEANING, query, score, threshold), context);
  };
}
