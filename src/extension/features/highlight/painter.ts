import type { TextSpan } from '../../../capture/capture.ts';
import type { BlockId } from '../../../page/page.ts';
import type { View } from '../../content/view.ts';
import { Layers } from './layers.ts';

/** Where the query's words stand in a text: offsets that are sorted and do not overlap. */
export type FindWords = (text: string) => [start: number, end: number][];

/** Tints are translucent and words set both colours, so that they are legible on light and dark pages alike. */
const styles = {
  weak: 'background-color:rgb(255 196 0/.13)',
  fair: 'background-color:rgb(255 196 0/.21)',
  strong: 'background-color:rgb(255 196 0/.3)',
  current: 'background-color:rgb(255 122 0/.24)',
  word: 'background-color:#ffd43b;color:#1a1500',
};

/** The browser goes over every painted range at each change to the page. Lesser matches show when stepped to. */
const MAX_PAINTED = 1000;

type Layer = keyof typeof styles;

/** The best match has a relevance of 1. */
function tintOf(relevance: number): Layer {
  if (relevance >= 0.85) return 'strong';
  return relevance >= 0.6 ? 'fair' : 'weak';
}

/** Tints passages by relevance, and marks the query's words in them. */
export class Painter {
  readonly #layers: Layers<Layer>;
  #painted = new WeakSet<Node>();

  constructor(name: string, signal: AbortSignal) {
    this.#layers = new Layers(name, styles, signal);
  }

  /** Replaces all that was painted. */
  paint({ matches, sifting }: View, spansOf: (id: BlockId) => TextSpan[], find: FindWords): void {
    const scoreOf = (id: BlockId | undefined): number => sifting.verdicts[id ?? -1]?.score ?? 0;
    const best = scoreOf(matches[0]) || 1;
    this.clear();
    for (const id of matches.slice(0, MAX_PAINTED)) {
      const spans = spansOf(id);
      this.#layers.tint(tintOf(scoreOf(id) / best), spans);
      this.#markWords(spans, find);
      for (const { node } of spans) this.#painted.add(node);
    }
  }

  /** Marks the passage that the user has stepped to. */
  markCurrent(spans: TextSpan[]): void {
    this.#layers.clearLayer('current');
    this.#layers.tint('current', spans);
    for (const { node } of spans) this.#painted.add(node);
  }

  hasPainted(node: Node): boolean {
    return this.#painted.has(node);
  }

  clear(): void {
    this.#layers.clear();
    this.#painted = new WeakSet();
  }

  /** Searches the joined text, so that a word split across elements is found. */
  #markWords(spans: TextSpan[], find: FindWords): void {
    let index = 0;
    let spanStart = 0;
    for (const [start, end] of find(spans.map(({ node, start, end }) => node.data.slice(start, end)).join(''))) {
      for (let span = spans[index]; span; span = spans[++index]) {
        const spanEnd = spanStart + span.end - span.start;
        const shift = span.start - spanStart;
        if (spanEnd > start)
          this.#layers.mark('word', span.node, Math.max(start, spanStart) + shift, Math.min(end, spanEnd) + shift);
        if (spanEnd >= end) break;
        spanStart = spanEnd;
      }
    }
  }
}
