import { fold } from './fold.ts';
import { splitWords } from './split.ts';
import { STOP_WORDS } from './stop-words.ts';

export type Stemmer = (word: string) => string;

export interface Language {
  /** ISO 639-1 */
  code: string;
  /** Folded. */
  stopWords: ReadonlySet<string>;
  /** Takes a folded word. Absent when stemming is off. */
  stem?: Stemmer;
}

/** For any language but English. Hosts pass it in, so that a script for English pages need not hold the others. */
export type LoadStemmer = (code: string) => Promise<Stemmer | undefined>;

/** These have a stemmer and no stop words. */
const STEMMED_ONLY = ['hu', 'ro'];

let codesByName: Map<string | undefined, string> | undefined;

/** Each language's name in English, in the browser's language and in its own. */
function nameLanguages(): NonNullable<typeof codesByName> {
  const namesIn = (locale?: string): Intl.DisplayNames => new Intl.DisplayNames(locale, { type: 'language' });
  const common = [namesIn(), namesIn('en')];
  return new Map(
    [...Object.keys(STOP_WORDS), ...STEMMED_ONLY].flatMap((code) =>
      [namesIn(code), ...common].map((names) => [names.of(code)?.toLowerCase(), code] as const),
    ),
  );
}

/** The ISO 639-1 code for a BCP 47 tag or a name (`pt-BR`, `german`); undefined for anything else. */
export function languageCode(tagOrName: string | undefined): string | undefined {
  const name = tagOrName?.trim().toLowerCase().split(/[-_]/)[0];
  if (!name) return undefined;
  if (name === 'nb' || name === 'nn') return 'no';
  if (/^[a-z]{2}$/.test(name)) return name;
  codesByName ??= nameLanguages();
  return codesByName.get(name);
}

const stopWordSets = new Map<string, Set<string>>();

function stopWordsOf(code: string): Set<string> {
  const words = stopWordSets.get(code) ?? new Set(fold(STOP_WORDS[code] ?? '').split(/\s+/));
  stopWordSets.set(code, words);
  return words;
}

/**
 * The language of `sample`. The declared one stands unless the text's function words plainly belong to another, as
 * they do where a site's template says `lang="en"` on every page.
 */
export function detectLanguage(sample: string, declared: string | undefined): string {
  const words = splitWords(sample).map(fold);
  const count = (code: string): number => {
    const stopWords = stopWordsOf(code);
    return words.filter((word) => stopWords.has(word)).length;
  };
  let best = declared ?? 'en';
  let bestCount = count(best) * (declared ? 2 : 1.2) + 2;
  if ((declared && !STOP_WORDS[declared]) || bestCount > words.length / 3) return best;
  for (const code of Object.keys(STOP_WORDS)) {
    const found = count(code);
    if (found > bestCount) [best, bestCount] = [code, found];
  }
  return best;
}

const LETTERS_ONLY = /^[\p{L}\p{M}]{3,40}$/u;

/** Without `stemmers`, words are left as they are. */
export async function loadLanguage(code: string, stemmers?: LoadStemmer): Promise<Language> {
  // Scripts that cannot be mistaken for the page's own get their stop words on every page.
  const stopWords = new Set([code, 'zh', 'ja', 'th'].flatMap((other) => [...stopWordsOf(other)]));
  if (!stemmers) return { code, stopWords };
  const stemmer = code === 'en' ? (await import('wink-porter2-stemmer')).default : await stemmers(code);
  const accepts = code === 'en' ? /^[a-z]{3,40}$/ : LETTERS_ONLY;
  return { code, stopWords, stem: (word) => (stemmer && accepts.test(word) && stemmer(word)) || word };
}
