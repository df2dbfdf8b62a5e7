import type { Inline, PageType } from '../../page/page.ts';
import { hashNameWords, hashText, mix } from './hash.ts';
import * as Landmark from './landmarks.ts';
import type { Survey } from './survey.ts';

export const PAGE_TYPES: PageType[] = ['article', 'docs', 'thread', 'product', 'collection', 'listing', 'landing'];
export const TYPE_SLOTS = 16384;
/** A weight for a log-odds of one. Only the differences between the types' weights count. */
export const TYPE_SCALE = 20;
const OUTSIDE_BODY = Landmark.NAV | Landmark.FOOTER | Landmark.ASIDE | Landmark.DIALOG;
const MAX_LABELS = 60;
const MAX_NAME_WORDS = 80;
const MAX_STEPS = 8;

export type TypeChances = Record<PageType, number>;

const isCode = (item: Inline): boolean => typeof item === 'object' && item.type === 'code';

/** Each measure as a thermometer, so that near values share words. */
function stepsOf(counts: number[], shares: number[]): number[] {
  const steps: number[] = [];
  [...counts.map((count) => Math.log2(1 + count)), ...shares.map((share) => 6 * share)].forEach((level, which) => {
    for (let step = 1; step <= level && step <= MAX_STEPS; step++) steps.push(which * MAX_STEPS + step);
  });
  return steps;
}

/** Measures of the page's body; and its short labels, such as "Reply". */
function bodyTerms({ page: { thread }, judged, title, size, linked, prose: { best, leadSize } }: Survey): number[][] {
  const afterTitle = title ? title.id + 1 : 0;
  const labels = new Set<number>();
  let all = 1;
  let prose = 0;
  let inLinks = 0;
  let inCards = 0;
  let code = 0;
  let withInlineCode = 0;
  let terms = 0;
  let rows = 0;
  let prices = 0;
  let pricesUnderTitle = 0;
  let headings = 0;
  let linkedHeadings = 0;
  for (const { id, block, region, shape } of judged) {
    if (region.landmarks & OUTSIDE_BODY) continue;
    const { kind, linkChars, content } = block;
    const { size, hasPrice } = shape;
    const label = shape.words[0];
    all += size;
    inLinks += linkChars;
    if (kind === 'code') code++;
    else if (kind === 'row') rows++;
    else if (kind === 'term') terms++;
    else if (kind === 'heading' && linkChars > 0) linkedHeadings++;
    else if (kind === 'heading') headings++;
    else if (size > 200) prose += size;
    if (content.length > 1 && content.some(isCode)) withInlineCode++;
    if (region.card) inCards += size;
    if (size > 50 || label === undefined) continue;
    if (hasPrice) prices++;
    if (hasPrice && id >= afterTitle && id < afterTitle + 9) pricesUnderTitle = 7;
    if (labels.size < MAX_LABELS) labels.add(label);
  }
  const posts = thread && thread.certainty > 0.7 ? thread.posts : [];
  const inPosts = posts.reduce((total, post) => total + size.in(post.body), 0);
  const firstPost = Math.max(afterTitle, posts[0]?.start ?? 0);
  const opening = posts[0] ? size.between(afterTitle, firstPost) - linked.between(afterTitle, firstPost) : Infinity;
  const steps = stepsOf(
    [
      posts.length,
      4000 / (opening + 200),
      pricesUnderTitle,
      prose / 300,
      code,
      prices,
      headings,
      linkedHeadings,
      rows,
      all / 500,
      terms,
      leadSize / 100,
      title ? title.size / 8 : 0,
      title ? 200 / (Math.abs(best.start - title.id) + 1) : 0,
    ],
    [
      prose / all,
      inLinks / all,
      inCards / all,
      inPosts / all,
      (3 * withInlineCode) / (judged.length + 1),
      size.in(best) / all,
    ],
  );
  return [steps, [...labels]];
}

function addressTerms(url: string): number[] {
  const [, , host = '', ...path] = url.replace(/\?.*/s, '').split('/');
  const segments = path.filter(Boolean);
  const words = [
    mix(1, Math.min(segments.length, 4)),
    mix(2, Math.min((segments.at(-1) ?? '').split('-').length, 6)),
    mix(3, Number(/\d{4}/.test(segments.join()))),
  ];
  hashNameWords(host.split('.').slice(0, -2).join(' '), 2, words);
  return hashNameWords(segments.slice(0, -1).join(' '), 6, words);
}

/** The words in the names of the boxes that hold a fair share of the body. */
function nameTerms({ root, regions }: Survey): number[] {
  const found = new Set<number>();
  let last = root.naming;
  for (const { chars, landmarks, naming } of regions) {
    if (found.size >= MAX_NAME_WORDS) break;
    if (50 * chars <= root.chars || naming === last || landmarks & OUTSIDE_BODY) continue;
    last = naming;
    for (const word of naming.words) found.add(word);
  }
  return [...found];
}

/** The hashed words that tell a page's type: its address, structured data, class names, title, measures and labels. */
export function typeTerms(survey: Survey): number[][] {
  const { metadata, declaredTypes } = survey.page;
  const declared = declaredTypes.map(hashText);
  declared.push(mix(4, metadata.author ? 1 : 0), mix(5, metadata.published ? 1 : 0));
  return [
    addressTerms(metadata.url),
    declared,
    nameTerms(survey),
    hashNameWords(metadata.title, 12),
    ...bodyTerms(survey),
  ];
}

/** A word's weights for the types lie side by side, from this slot on. */
export function typeSlot(word: number, part: number): number {
  return (((word ^ (word >> 11)) + 347 * part) << 3) & (TYPE_SLOTS - 1);
}

export function typeChances(terms: number[][], weights: ArrayLike<number>, scale: number): TypeChances {
  const slots = terms.map((words, part) => words.map((word) => typeSlot(word, part)));
  const scores = PAGE_TYPES.map((_, type) => {
    let score = 0;
    for (const part of slots)
      score += (part.reduce((sum, slot) => sum + (weights[slot + type] ?? 0), 0) * scale) / Math.sqrt(part.length || 1);
    return score;
  });
  const top = Math.max(...scores);
  const total = scores.reduce((all, score) => all + Math.exp(score - top), 0);
  return Object.fromEntries(scores.map((score, at) => [PAGE_TYPES[at], Math.exp(score - top) / total]));
}

export const likeliestOf = (types: TypeChances): PageType =>
  PAGE_TYPES.reduce((best, type) => (types[type] > types[best] ? type : best));

/** Whether such a page is made of cards or links, and has no one body of text. */
export const isList = (type: PageType): boolean => type === 'listing' || type === 'collection' || type === 'landing';
