import type { Sample } from '../../bench/extraction/samples.ts';
import { wordsOf } from '../../bench/extraction/score.ts';
import { isBareLink, isSample } from '../../src/filters/auto/invariants/signs.ts';
import type { Survey } from '../../src/filters/auto/survey.ts';
import { MIN_PARAGRAPH_SIZE } from '../../src/filters/auto/text-shape.ts';
import type { Block, Page, PageType } from '../../src/page/page.ts';

/** For each block: how much of it is content, and how much getting it right matters. */
export interface Labels {
  targets: Float32Array;
  weights: Float32Array;
}

const SHINGLE = 3;
const MAX_PLACES = 12;
const NEAR_WORDS = 40;
const NEAR_BLOCKS = 12;
/** Short blocks cost few words but still clutter a copy. */
const BLOCK_WORDS = 2;
const SNIPPET_WEIGHT = 0.06;
const CUT_OFF_WEIGHT = 0.1;
const MANUAL_WEIGHT = 0.6;
/** How many times worse it is to lose a block than to keep a stray one of its size. */
const LOSS_COSTS = { sample: 2.5, paragraph: 1.4 };

/** For each word of the page, its place in the reference or -1. Longer runs choose first, and no place is used twice. */
function align(page: string[], reference: string[], used: Uint8Array): Int32Array {
  const places = new Map<string, number[]>();
  for (let at = 0; at + SHINGLE <= reference.length; at++) {
    const key = reference.slice(at, at + SHINGLE).join(' ');
    const list = places.get(key) ?? [];
    if (list.length < MAX_PLACES) places.set(key, [...list, at]);
  }
  const runs: [from: number, at: number, length: number][] = [];
  for (let from = 0; from + SHINGLE <= page.length; from++) {
    for (const at of places.get(page.slice(from, from + SHINGLE).join(' ')) ?? []) {
      if (from > 0 && page[from - 1] === reference[at - 1]) continue;
      let length = SHINGLE;
      while (from + length < page.length && page[from + length] === reference[at + length]) length++;
      runs.push([from, at, length]);
    }
  }
  const aligned = new Int32Array(page.length).fill(-1);
  for (const [from, at, length] of runs.sort((a, b) => b[2] - a[2])) {
    const free = Array.from({ length }, (_, step) => step).filter(
      (step) => aligned[from + step] === -1 && !used[at + step],
    );
    if (free.length < SHINGLE) continue;
    for (const step of free) {
      aligned[from + step] = at + step;
      used[at + step] = 1;
    }
  }
  return aligned;
}

/** Whether a short block's words stand unclaimed in the reference, close to where its neighbours do. */
function claimNear(words: string[], anchors: number[], reference: string[], used: Uint8Array): number {
  for (const anchor of anchors) {
    for (let at = Math.max(0, anchor - NEAR_WORDS); at <= anchor + NEAR_WORDS; at++) {
      if (!words.every((word, step) => reference[at + step] === word && !used[at + step])) continue;
      used.fill(1, at, at + words.length);
      return at;
    }
  }
  return -1;
}

function fromReference(page: Page, text: string): Labels {
  const reference = wordsOf(text);
  const words = page.blocks.map((block) => wordsOf(block.text));
  const used = new Uint8Array(reference.length);
  const aligned = align(words.flat(), reference, used);
  let offset = 0;
  const places = words.map(({ length }) => {
    offset += length;
    return [...aligned.subarray(offset - length, offset)].filter((place) => place >= 0);
  });
  words.forEach((own, id) => {
    if (own.length === 0 || own.length > SHINGLE || places[id]?.length) return;
    const before = places
      .slice(Math.max(0, id - NEAR_BLOCKS), id)
      .flat()
      .at(-1);
    const after = places.slice(id + 1, id + NEAR_BLOCKS).flat()[0];
    const at = claimNear(
      own,
      [before, after].filter((place) => place !== undefined),
      reference,
      used,
    );
    if (at >= 0) places[id] = own.map((_, step) => at + step);
  });
  const found = places.flat().length;
  // A reference that the saved page lacks says nothing about the blocks that are there.
  const trust = found < 0.3 * reference.length ? 0 : 1;
  return {
    targets: Float32Array.from(words, (own, id) => (places[id]?.length ?? 0) / (own.length || 1)),
    weights: weightsByWords(words, found, trust),
  };
}

/** A block matters by its share of the page's content, as it does to the page's F1. */
function weightsByWords(words: string[][], contentWords: number, trust: number): Float32Array {
  const scale = Math.max(contentWords, 0.15 * words.reduce((sum, { length }) => sum + length, 0), 60);
  return Float32Array.from(words, ({ length }) => (length ? trust * Math.min(0.3, (length + BLOCK_WORDS) / scale) : 0));
}

function fromContentElement(page: Page, isContent: boolean[]): Labels {
  const words = page.blocks.map((block) => wordsOf(block.text));
  const contentWords = words.reduce((sum, { length }, id) => sum + (isContent[id] ? length : 0), 0);
  // Some pages of a manual are built otherwise, and have no such element.
  if (contentWords === 0) return { targets: new Float32Array(words.length), weights: new Float32Array(words.length) };
  // A long manual's short lines and its few lines of furniture decide whether it is whole and clean.
  const weights = weightsByWords(words, contentWords, MANUAL_WEIGHT).map(
    (weight, id) => weight && Math.max(weight, isContent[id] ? 0.001 : 0.008),
  );
  // Tables of contents would teach that any list of links is content.
  for (const block of page.blocks) if (isContent[block.id] && isBareLink(block)) (weights[block.id] as number) *= 0.3;
  return { targets: Float32Array.from(isContent, Number), weights };
}

/** Snippets label the blocks that hold them. */
function fromSnippets(page: Page, sample: Sample): Labels {
  const labels = { targets: new Float32Array(page.blocks.length), weights: new Float32Array(page.blocks.length) };
  const texts = page.blocks.map((block) => block.text.replace(/\s+/g, ' '));
  const holders = (snippet: string): number[] =>
    texts.flatMap((text, id) => (text.includes(snippet.replace(/\s+/g, ' ').trim()) ? id : []));
  for (const snippet of sample.without) {
    const ids = holders(snippet);
    for (const id of ids) labels.weights[id] = SNIPPET_WEIGHT / ids.length;
  }
  for (const snippet of sample.with) {
    const [id, other] = holders(snippet);
    if (id === undefined || other !== undefined) continue;
    labels.targets[id] = 1;
    labels.weights[id] = SNIPPET_WEIGHT;
  }
  return labels;
}

/** With less weight, a snippet's label also holds for the blocks of the same build: between wanted ones, or near an unwanted one. */
function spreadSnippets({ page, regionsByBox }: Survey, { targets, weights }: Labels): void {
  const groupOf = ({ box }: Block): unknown => regionsByBox[box]?.group;
  const labelled = page.blocks.filter(({ id }) => weights[id]);
  const wanted = labelled.filter(({ id }) => targets[id]);
  const wantedGroups = new Set(wanted.map(groupOf));
  const unwantedGroups = new Set(labelled.filter(({ id }) => !targets[id]).map(groupOf));
  const isBetween = ({ id }: Block): boolean => id > (wanted[0]?.id ?? Infinity) && id < (wanted.at(-1)?.id ?? 0);
  const alike = page.blocks.filter((block) => block.text && !weights[block.id]);
  const kept = alike.filter(
    (block) => isBetween(block) && wantedGroups.has(groupOf(block)) && !unwantedGroups.has(groupOf(block)),
  );
  const dropped = alike.filter((block) => unwantedGroups.has(groupOf(block)) && !wantedGroups.has(groupOf(block)));
  const scale = [...wanted, ...kept, ...dropped].reduce((sum, { text }) => sum + text.length, 1000);
  for (const { id, text } of [...kept, ...dropped]) weights[id] = Math.min(SNIPPET_WEIGHT, (0.5 * text.length) / scale);
  for (const { id } of kept) targets[id] = 1;
}

/**
 * Some references stop part-way through a long article or thread. Running text of the same build that goes on
 * from that point is then no evidence of clutter.
 */
function discountCutOffEnd({ candidates }: Survey, { targets, weights }: Labels): void {
  const paragraphs = candidates.filter(({ size }) => size > MIN_PARAGRAPH_SIZE);
  const wanted = paragraphs.filter(({ id }) => (targets[id] as number) > 0.5);
  const last = wanted.at(-1)?.id ?? -1;
  const groups = new Set(wanted.map(({ region }) => region.group));
  const prose = paragraphs.filter(({ id, region }) => id > last && groups.has(region.group));
  if (prose.length < 6) return;
  for (let id = last + 1; id <= (prose.at(-1)?.id ?? 0); id++) weights[id] = (weights[id] as number) * CUT_OFF_WEIGHT;
}

export function labelsFor(survey: Survey, sample: Sample, isContent: boolean[] | undefined): Labels {
  if (isContent) return fromContentElement(survey.page, isContent);
  const labels = sample.reference ? fromReference(survey.page, sample.reference) : fromSnippets(survey.page, sample);
  if (sample.reference) discountCutOffEnd(survey, labels);
  else spreadSnippets(survey, labels);
  return labels;
}

/** A lost table, sample or paragraph weighs more than a stray line that is kept. */
export function weighingLosses({ candidates }: Survey, labels: Labels, type: PageType): Labels {
  // On a shop's page, most tables and paragraphs that are in doubt are terms of sale.
  if (type === 'product' || type === 'collection') return labels;
  const costs = candidates.map(({ block, size }) => {
    if (isSample(block)) return LOSS_COSTS.sample;
    return size >= MIN_PARAGRAPH_SIZE ? LOSS_COSTS.paragraph : 1;
  });
  const gains = labels.targets.map((target, id) => 1 + target * ((costs[id] as number) - 1));
  return {
    targets: labels.targets.map((target, id) => (target * (costs[id] as number)) / (gains[id] as number)),
    weights: labels.weights.map((weight, id) => weight * (gains[id] as number)),
  };
}
