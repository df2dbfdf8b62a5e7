import type { Pace } from '../../page/pace.ts';
import type { Page } from '../../page/page.ts';
import { detectLanguage, type LoadStemmer, languageCode, loadLanguage } from '../../text/language.ts';
import { type BlockWords, Lexicon } from './lexicon.ts';

/** A page split into words. */
export interface PageText {
  lexicon: Lexicon;
  /** By block id. */
  readings: BlockWords[];
}

export interface TextOptions {
  stemming?: boolean;
  language?: string;
}

const texts = new WeakMap<Page, Map<string, Promise<PageText>>>();

function sampleOf(page: Page): string {
  const prose = page.blocks.filter((block) => block.kind !== 'code' && block.text.length > 80);
  const blocks = prose.length > 0 ? prose : page.blocks;
  const step = Math.ceil(blocks.length / 10);
  return blocks.flatMap((block, index) => (index % step === 0 ? block.text.slice(0, 200) : [])).join('\n');
}

async function read(
  page: Page,
  pace: Pace,
  stemmers: LoadStemmer,
  { stemming = true, language }: TextOptions,
): Promise<PageText> {
  const code = languageCode(language) ?? detectLanguage(sampleOf(page), languageCode(page.metadata.language));
  const lexicon = new Lexicon(await loadLanguage(code, stemming ? stemmers : undefined));
  return { lexicon, readings: await pace.map(page.blocks, (block) => lexicon.read(block.text)) };
}

/** Reads a page once, however many queries follow. */
export function pageText(page: Page, pace: Pace, stemmers: LoadStemmer, options: TextOptions = {}): Promise<PageText> {
  const byOptions = texts.get(page) ?? new Map<string, Promise<PageText>>();
  texts.set(page, byOptions);
  const key = `${options.stemming ?? true} ${options.language ?? ''}`;
  const text = byOptions.get(key) ?? read(page, pace, stemmers, options);
  byOptions.set(key, text);
  text.catch(() => byOptions.delete(key));
  return text;
}
