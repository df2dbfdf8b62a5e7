import type { Block, Box, Inline, PageType } from '../../page/page.ts';
import type { BoxFacts } from './boxes.ts';
import { hashNameWords, hashText, mix } from './hash.ts';
import * as Landmark from './landmarks.ts';
import type { Survey } from './survey.ts';
import type { TextShape } from './text-shape.ts';

export const PAGE_TYPES: PageType[] = ['article', 'docs', 'thread', 'product', 'collection', 'listing', 'landing'];
export const TYPE_SLOTS = 16384;
/** A weight for a log-odds of one. Only the differences between the types' weights count. */
export const TYPE_SCALE = 20;
const OUTSIDE_BODY = Landmark.NAV | Landmark.FOOTER | Landmark.ASIDE | Landmark.DIALOG;
const MAX_LABELS = 60;
const MAX_NAME_WORDS = 80;
const MAX_STEPS = 8;

const isCode = (item: Inline): boolean => typeof item === 'object' && item.type === 'code';

/** Each measure as a thermometer, so that near values share words. */
function stepsOf(counts: number[], shares: number[]): number[] {
  const steps: number[] = [];
  for (let which = 0; which < counts.length + shares.length; which++) {
    const level =
      which < counts.length ? Math.log2(1 + (counts[which] as number)) : 6 * (shares[which - counts.length] as number);
    for (let step = 1; step <= level && step <= MAX_STEPS; step++) steps.push(which * MAX_STEPS + step);
  }
  return steps;
}

/** Measures of the page's body; and its short labels, such as "Reply". */
function bodyTerms({
  page,
  shapes,
  facts,
  judged,
  title,
  size,
  linked,
  prose: { best, leadSize },
}: Survey): number[][] {
  const { blocks, boxes, thread } = page;
  const labels: number[] = [];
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
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    const { box, kind, linkChars, content } = blocks[id] as Block;
    const { landmarks, card } = facts[box] as BoxFacts;
    if (landmarks & OUTSIDE_BODY) continue;
    const { size, hasPrice, words } = shapes[id] as TextShape;
    all += size;
    inLinks += linkChars;
    if (kind === 'code') code++;
    else if (kind === 'row') rows++;
    else if (kind === 'term') terms++;
    else if (kind === 'heading' && linkChars > 0) linkedHeadings++;
    else if (kind === 'heading') headings++;
    else if (size > 200) prose += size;
    if (content.length > 1 && content.some(isCode)) withInlineCode++;
    if (card >= 0) inCards += size;
    if (size > 50 || words.length === 0) continue;
    if (hasPrice) prices++;
    if (hasPrice && id > title && id < title + 10) pricesUnderTitle = 7;
    if (labels.length < MAX_LABELS && !labels.includes(words[0] as number)) labels.push(words[0] as number);
  }
  const posts = thread && thread.certainty > 0.7 ? thread.posts : [];
  const inPosts = posts.reduce((total, post) => total + size.between(post.body.start, post.body.end), 0);
  const firstPost = Math.max(title + 1, posts[0]?.start ?? 0);
  const opening = posts[0] ? size.between(title + 1, firstPost) - linked.between(title + 1, firstPost) : Infinity;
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
      (size.between(title, title + 1) || 0) / 8,
      title < 0 ? 0 : 200 / (Math.abs((boxes[best] as Box).start - title) + 1),
    ],
    [
      prose / all,
      inLinks / all,
      inCards / all,
      inPosts / all,
      (3 * withInlineCode) / (judged.length + 1),
      size.in(boxes[best] as Box) / all,
    ],
  );
  return [steps, labels];
}

function addressTerms(url: string): number[] {
  const parts = (url.split('?', 1)[0] as string).split('/');
  const segments = parts.slice(3).filter(Boolean);
  const words = [
    mix(1, Math.min(segments.length, 4)),
    mix(2, Math.min((segments.at(-1) ?? '').split('-').length, 6)),
    mix(3, Number(/\d{4}/.test(segments.join()))),
  ];
  hashNameWords((parts[2] ?? '').split('.').slice(0, -2).join(' '), 2, words);
  return hashNameWords(segments.slice(0, -1).join(' '), 6, words);
}

/** The words in the names of the boxes that hold a fair share of the body. */
function nameTerms({ facts, surveyed }: Survey): number[] {
  const root = facts[0] as BoxFacts;
  const found: number[] = [];
  let last = root.naming;
  for (let at = 0; at < surveyed.length && found.length < MAX_NAME_WORDS; at++) {
    const { chars, landmarks, naming } = facts[surveyed[at] as number] as BoxFacts;
    if (50 * chars <= root.chars || naming === last) continue;
    if (landmarks & OUTSIDE_BODY) continue;
    last = naming;
    const { words } = naming;
    for (let word = 0; word < words.length; word++)
      if (!found.includes(words[word] as number)) found.push(words[word] as number);
  }
  return found;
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

/** The chance of each of `PAGE_TYPES`. */
export function typeChances(terms: number[][], weights: ArrayLike<number>, scale: number): number[] {
  const scores = PAGE_TYPES.map(() => 0);
  for (let part = 0; part < terms.length; part++) {
    const slots = (terms[part] as number[]).map((word) => typeSlot(word, part));
    for (let type = 0, count = slots.length; count > 0 && type < scores.length; type++) {
      let sum = 0;
      for (let at = 0; at < count; at++) sum += weights[(slots[at] as number) + type] as number;
      (scores[type] as number) += (sum * scale) / Math.sqrt(count);
    }
  }
  const top = Math.max(...scores);
  const raised = scores.map((score) => Math.exp(score - top));
  const total = raised.reduce((all, value) => all + value, 0);
  return raised.map((value) => value / total);
}
