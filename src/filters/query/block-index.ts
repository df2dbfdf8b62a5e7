import createEngine from 'wink-bm25-text-search';
import type { Pace } from '../../page/pace.ts';
import type { Block } from '../../page/page.ts';
import { type BlockWords, termsOf } from './lexicon.ts';
import type { PageText } from './page-text.ts';
import { SentenceIndex } from './sentence-index.ts';

const MIN_WINK_DOCUMENTS = 3;

/** The blocks that a filter was given, ready to search. Positions count within those blocks. */
export class BlockIndex {
  readonly blocks: Block[];
  readonly readings: BlockWords[];
  readonly sentences: SentenceIndex;
  /** Terms in each block. */
  readonly lengths: number[] = [];
  /** How many blocks BM25 counts. */
  readonly total: number;
  private readonly engine = createEngine<string[]>();
  private readonly hitsByTerm = new Map<string, [position: number, score: number][]>();
  private flatTexts: string[] | undefined;

  static async of(blocks: Block[], text: PageText, pace: Pace): Promise<BlockIndex> {
    const index = new BlockIndex(blocks, text);
    const { engine, readings, sentences, lengths } = index;
    await pace.map(readings, (reading, position) => {
      const terms = termsOf(reading);
      lengths.push(terms.length);
      engine.addDoc({ body: terms }, position);
      sentences.add(reading);
    });
    for (let position = blocks.length; position < index.total; position++) engine.addDoc({ body: [] }, position);
    // On a long page, the default of four decimals rounds a word that every block holds to nothing.
    engine.consolidate(9);
    return index;
  }

  private constructor(blocks: Block[], text: PageText) {
    this.blocks = blocks;
    this.readings = blocks.map((block) => text.readings[block.id] ?? []);
    this.sentences = new SentenceIndex(this.readings.reduce((words, reading) => words + reading.length, 0));
    this.total = Math.max(blocks.length, MIN_WINK_DOCUMENTS);
    this.engine.defineConfig({ fldWeights: { body: 1 }, bm25Params: { k1: 1.2, b: 0.6 } });
    this.engine.definePrepTasks([(input: string | string[]) => (typeof input === 'string' ? [input] : input)]);
  }

  /** The blocks that hold `term`, each with its BM25 score. */
  hits(term: string): [position: number, score: number][] {
    const hits =
      this.hitsByTerm.get(term) ?? this.engine.search(term, this.total).map(([id, score]) => [Number(id), score]);
    this.hitsByTerm.set(term, hits);
    return hits;
  }

  /** Whether a block holds a flattened phrase. */
  holds(position: number, phrase: string): boolean {
    this.flatTexts ??= this.readings.map((reading) => reading.map((word) => word?.flat ?? '').join(''));
    return this.flatTexts[position]?.includes(phrase) ?? false;
  }
}

/** A search alternates between the main content and the whole page, so both stay indexed. */
const KEPT_INDEXES = 3;
const indexes = new WeakMap<PageText, { blocks: Block[]; index: Promise<BlockIndex> }[]>();

/** A keystroke that comes while the index is being built waits for that one. */
export function blockIndex(blocks: Block[], text: PageText, pace: Pace): Promise<BlockIndex> {
  const known = indexes.get(text) ?? [];
  const same = (other: Block[]): boolean =>
    other.length === blocks.length && other.every((block, position) => block.id === blocks[position]?.id);
  const entry = known.find((other) => same(other.blocks)) ?? { blocks, index: BlockIndex.of(blocks, text, pace) };
  indexes.set(text, [entry, ...known.filter((other) => other !== entry)].slice(0, KEPT_INDEXES));
  entry.index.catch(() => indexes.delete(text));
  return entry.index;
}
