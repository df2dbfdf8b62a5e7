import type { Block, Page } from '../../page/page.ts';
import type { BlockIndex } from './block-index.ts';
import type { PageText } from './page-text.ts';
import type { Concept, Query } from './query.ts';
import { headingsOver, titleHeadings } from './sections.ts';
import { rarity } from './sentence-index.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

export interface Ranking {
  /** The same array at each query, for as long as the page is indexed. */
  blocks: Block[];
  /** By position in the index. The best is 1. */
  scores: Float64Array;
  /** Whether each block itself holds something that was asked for. */
  matches: boolean[];
  /** The share of the query's words that each block holds. */
  coverage: number[];
  /** Whether each block is in a secondary section of a paper, which the query does not name. */
  secondary: boolean[];
  /** The share of the query's words that each block of a paper is the first to use, past the opening sections. */
  firstMentions: number[];
  isPaper: boolean;
}

/** What other evidence counts for, beside a word's BM25 score in the block itself. */
const WEIGHTS = { sentence: 0.22, heading: 3, outerHeading: 2 };
/** Factors on a block's score. */
const PRIORS = { opensSection: 1.1, secondarySection: 0.7, holdsWantedNumber: 1.3, heading: 0.7 };

/** The sections of a paper that sum it up or speak of other work. They repeat its words without the detail. */
const SECONDARY_SECTION =
  /^[\d.\s]*(?:abstract|conclu\w+|(?:related|previous|prior|future) works?|acknowledge?ments?|references|bibliography)\b/i;
/** On other pages a conclusion is often the very answer, so only a page with an abstract counts as a paper. */
const ABSTRACT = /^[\d.\s]*abstract[\s.:]*$/i;
const INTRODUCTION = /^[\d.\s]*intro/i;
const FULL_PASSAGE_TERMS = 20;
const HAS_NUMBER = /(?<![\p{L}\d])\d/u;

/** What can be known of each block before there is a query. */
interface Outline {
  priors: number[];
  /** The headings over each block, nearest first, from itself if it is one. The page's title is left out. */
  paths: Block[][];
  headings: Block[];
  /** Empty unless the page is a paper. */
  secondaryHeadings: Block[];
  /** Whether each block is a passage of a paper's body, outside its introduction and its secondary sections. */
  inBody: boolean[];
}

const outlines = new WeakMap<BlockIndex, Outline>();

function outlineOf(index: BlockIndex, page: Page): Outline {
  const titles = titleHeadings(index.blocks, page);
  const paths = index.blocks.map((block) =>
    [...(block.kind === 'heading' ? [block] : []), ...headingsOver(block, page)].filter(({ id }) => !titles.has(id)),
  );
  const priors = index.blocks.map((block, position) => {
    const fullness = Math.min(1, ((index.lengths[position] as number) + 1) / FULL_PASSAGE_TERMS);
    const opensSection = block.heading >= 0 && block.heading === index.blocks[position - 1]?.id;
    const length = block.kind === 'heading' ? PRIORS.heading : fullness ** 0.25;
    return length * (opensSection ? PRIORS.opensSection : 1);
  });
  const headings = [...new Set(paths.flat())];
  const isPaper = page.blocks.some(({ kind, text }) => kind === 'heading' && ABSTRACT.test(text));
  const secondaryHeadings = isPaper ? headings.filter(({ text }) => SECONDARY_SECTION.test(text)) : [];
  const outer = new Set([...secondaryHeadings, ...headings.filter(({ text }) => INTRODUCTION.test(text))]);
  const inBody = index.blocks.map(
    ({ kind }, position) => isPaper && kind !== 'heading' && !paths[position]?.some((heading) => outer.has(heading)),
  );
  return { priors, paths, headings, secondaryHeadings, inBody };
}

function secondaryBlocks(query: Query, text: PageText, { paths, secondaryHeadings }: Outline): boolean[] {
  const asked = new Set(query.concepts.flatMap(({ sure }) => [...sure]));
  const isNamed = (heading: Block): boolean => {
    const [first] = text.lexicon.termsIn(heading.text.replace(/^[\d.\s]*/, ''));
    return first !== undefined && asked.has(first);
  };
  const lowered = new Set(secondaryHeadings.filter((heading) => !isNamed(heading)));
  return paths.map((path) => path.some((heading) => lowered.has(heading)));
}

/** A page is too small a sample to tell rare words from common ones, so long words and names count for more. */
function importanceOf(concept: Concept, text: PageText): number {
  const words = text.lexicon.wordsByTerm.get(concept.term);
  const isName = words?.every((word) => /^[\p{Lu}\d]/u.test(word.written)) ?? false;
  return 0.7 + 0.05 * Math.min(concept.term.length, 9) + (isName ? 0.4 : 0);
}

function headingWeights(concept: Concept, text: PageText, outline: Outline): Map<Block, number> {
  const weights = new Map<Block, number>();
  for (const heading of outline.headings) {
    for (const word of text.readings[heading.id] ?? []) {
      for (const term of word?.terms ?? []) {
        const weight = concept.variants.get(term) ?? 0;
        if (weight > (weights.get(heading) ?? 0)) weights.set(heading, weight);
      }
    }
  }
  return weights;
}

/** What the query's words have added up to, for each block. */
interface Tally {
  scores: Float64Array;
  /** How many of the words it surely holds. */
  found: Uint16Array;
  /** How many of them it is the first in a paper's body to hold. */
  firsts: Uint16Array;
}

function addConcept(
  concept: Concept,
  index: BlockIndex,
  text: PageText,
  outline: Outline,
  { scores, found, firsts }: Tally,
): void {
  // A block counts once, by its best variant, and a rare variant of a common word is still a common word.
  const held = new Map<number, { weight: number; strength: number; sure: boolean }>();
  let bestWeight = 0;
  for (const [term, weight] of concept.variants) {
    const hits = index.hits(term);
    const scale = weight / rarity(hits.length, index.total);
    for (const [position, score] of hits) {
      const hit = held.get(position) ?? { weight: 0, strength: 0, sure: false };
      hit.weight = Math.max(hit.weight, weight);
      hit.strength = Math.max(hit.strength, score * scale);
      hit.sure ||= concept.sure.has(term);
      held.set(position, hit);
      bestWeight = Math.max(bestWeight, weight);
    }
  }
  let count = 0;
  for (const hit of held.values()) count += hit.weight / bestWeight;
  const value = importanceOf(concept, text) * (rarity(Math.max(count, 1), index.total) + 0.5);
  let first = Infinity;
  for (const [position, hit] of held) {
    scores[position] = (scores[position] as number) + value * hit.strength;
    if (hit.sure) found[position] = (found[position] as number) + 1;
    if (hit.sure && outline.inBody[position]) first = Math.min(first, position);
  }
  if (first < Infinity) firsts[first] = (firsts[first] as number) + 1;
  const inHeadings = headingWeights(concept, text, outline);
  if (inHeadings.size === 0) return;
  outline.paths.forEach((path, position) => {
    let weight = 0;
    for (const [depth, heading] of path.entries()) {
      weight = Math.max(
        weight,
        (inHeadings.get(heading) ?? 0) * (depth === 0 ? WEIGHTS.heading : WEIGHTS.outerHeading),
      );
    }
    scores[position] = (scores[position] as number) + value * weight;
  });
}

/** Scores each block by BM25, the headings over it, and its best sentence. */
export function rank(query: Query, index: BlockIndex, page: Page, text: PageText): Ranking {
  const outline = outlines.get(index) ?? outlineOf(index, page);
  outlines.set(index, outline);
  const scores = new Float64Array(index.blocks.length);
  const found = new Uint16Array(index.blocks.length);
  const firsts = new Uint16Array(index.blocks.length);
  for (const concept of query.concepts) addConcept(concept, index, text, outline, { scores, found, firsts });

  const matches = index.blocks.map((_, position) => {
    const holds = (phrase: string): boolean => index.holds(position, phrase);
    return query.phrases.length > 0 ? query.phrases.every(holds) : found[position] !== 0 || query.runs.some(holds);
  });
  const coverage = Array.from(found, (count) => (query.concepts.length > 0 ? count / query.concepts.length : 1));
  const secondary = secondaryBlocks(query, text, outline);
  const firstMentions = Array.from(firsts, (count) => count && count / query.concepts.length);
  const facts = {
    blocks: index.blocks,
    firstMentions,
    matches,
    coverage,
    secondary,
    isPaper: outline.secondaryHeadings.length > 0,
  };
  if (!matches.includes(true)) return { scores: scores.fill(0), ...facts };

  const overlaps = index.sentences.overlaps(query.words);
  let best = 0;
  index.blocks.forEach((block, position) => {
    const evidence = scores[position] as number;
    const counts = matches[position] || (evidence > 0 && query.phrases.length === 0);
    const answers = query.wantsNumber && HAS_NUMBER.test(block.text) ? PRIORS.holdsWantedNumber : 1;
    const total = evidence + WEIGHTS.sentence * (overlaps[position] as number) + 0.01;
    const prior = (outline.priors[position] as number) * (secondary[position] ? PRIORS.secondarySection : 1);
    scores[position] = counts ? total * prior * answers : 0;
    best = Math.max(best, scores[position]);
  });
  // A block that holds all that was asked for passes the default cut-off, however strong the best one is.
  const isComplete = (position: number): boolean => matches[position] === true && coverage[position] === 1;
  return {
    scores: scores.map((score, position) =>
      isComplete(position) ? DEFAULT_THRESHOLD + ((1 - DEFAULT_THRESHOLD) * score) / best : score / best,
    ),
    ...facts,
  };
}
