import type { BlockId } from '../../page/page.ts';
import type { View } from '../content/view.ts';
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

type Layer = keyof typeof styles;

/** The best match has a relevance of 1. */
function tintOf(relevance: number): Layer {
  if (relevance >= 0.85) return 'strong';
  return relevance >= 0.6 ? 'fair' : 'weak';
}

/** Tints passages by relevance, and marks the query's words in them. */
export class Painter {
  readonly #layers: Layers<Layer>;

  constructor(name: string, signal: AbortSignal) {
    this.#layers = new Layers(name, styles, signal);
  }

  /** Replaces all that was painted. */
  paint({ matches, sifting }: View, nodesOf: (id: BlockId) => Text[], find: FindWords): void {
    const scoreOf = (id: BlockId | undefined): number => sifting.verdicts[id ?? -1]?.score ?? 0;
    const best = scoreOf(matches[0]) || 1;
    this.clear();
    for (const id of matches) {
      const nodes = nodesOf(id);
      this.#layers.tint(tintOf(scoreOf(id) / best), nodes);
      this.#markWords(nodes, find);
    }
  }

  /** Marks the passage that the user has stepped to. */
  markCurrent(nodes: Text[]): void {
    this.#layers.clearLayer('current');
    this.#layers.tint('current', nodes);
  }

  clear(): void {
    this.#layers.clear();
  }

  /** Searches the joined text, so that a word split across elements is found. */
  #markWords(nodes: Text[], find: FindWords): void {
    let index = 0;
    let nodeStart = 0;
    for (const [start, end] of find(nodes.map(({ data }) => data).join(''))) {
      for (let node = nodes[index]; node; node = nodes[++index]) {
        const nodeEnd = nodeStart + node.length;
        if (nodeEnd > start)
          this.#layers.mark('word', node, Math.max(start - nodeStart, 0), Math.min(end, nodeEnd) - nodeStart);
        if (nodeEnd >= end) break;
        nodeStart = nodeEnd;
      }
    }
  }
}
