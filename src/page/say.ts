import type { englishMessages } from './english-messages.ts';
import { lookUp } from './message-source.ts';

export type MessageKey = keyof ReturnType<typeof englishMessages>;

type Stem<Key> = Key extends `${infer Name}_other` ? Name : never;
type Value = string | number;

/** The language of the messages, which is English in a browser whose own Winnow does not speak. */
export interface Language {
  lang: string;
  dir: 'ltr' | 'rtl';
}

let known: Language | undefined;
let numbers: Intl.NumberFormat | undefined;
let plurals: Intl.PluralRules | undefined;

export function language(): Language {
  known ??= { lang: lookUp?.('languageTag') || 'en', dir: lookUp?.('languageDirection') === 'rtl' ? 'rtl' : 'ltr' };
  return known;
}

function written(value: Value): string {
  const { lang, dir } = language();
  // Isolated, a title or an address keeps its own direction, and leaves the sentence's alone.
  if (typeof value === 'string') return dir === 'rtl' && /\D/.test(value) ? `\u2068${value}\u2069` : value;
  // The first use of Intl takes some 15 ms, which an English copy can do without.
  if (lang === 'en' && Number.isSafeInteger(value)) return String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');
  numbers ??= new Intl.NumberFormat(lang);
  return numbers.format(value);
}

const POSTPONED = '\0';

const postpone = (...call: [isCount: boolean, key: string, ...values: Value[]]): string =>
  POSTPONED + JSON.stringify(call);

/** A thread has no messages, so what it says is the key and the values. This words them, and passes any other text. */
export function sayPostponed(text: string): string {
  if (!text.startsWith(POSTPONED)) return text;
  const [isCount, key, ...given] = JSON.parse(text.slice(POSTPONED.length)) as [boolean, never, ...Value[]];
  const values = given.map((value) => (typeof value === 'string' ? sayPostponed(value) : value));
  return isCount ? sayCount(key, ...(values as [number])) : say(key, ...values);
}

/** A message for the user, with `$1`, `$2`… filled in. */
export function say(key: MessageKey, ...values: Value[]): string {
  return lookUp ? lookUp(key, values.map(written)) : postpone(false, key, ...values);
}

/** Words that go into a copy, which gets none of the invisible marks that set a value's direction. */
export function sayInCopy(key: MessageKey, ...values: Value[]): string {
  return say(key, ...values).replace(/[\u2068\u2069]/g, '');
}

/** Browsers fill a gap in a translation from English. Under names of their own, its forms never get an English one. */
export const translatedForm = (key: string, category: string): string => `${key}_${category}_translated`;

/** Picks the form of a message that fits the count, which is `$1`. */
export function sayCount(key: Stem<MessageKey>, count: number, ...values: Value[]): string {
  if (!lookUp) return postpone(true, key, count, ...values);
  const { lang } = language();
  const filling = [count, ...values].map(written);
  if (lang !== 'en') plurals ??= new Intl.PluralRules(lang);
  const translated = plurals && lookUp(translatedForm(key, plurals.select(count)), filling);
  return translated || lookUp(`${key}_${count === 1 ? 'one' : 'other'}`, filling);
}

/** Joins items as the language does: "a, b and c", "a, b or c", "a, b, c" or "a; b; c". */
export function sayList(items: readonly string[], joint: 'and' | 'or' | 'comma' | 'semicolon' = 'and'): string {
  if (items.length < 2) return items.join('');
  const parts = items.map(written);
  if (joint === 'comma' || joint === 'semicolon')
    return parts.join(say(joint === 'comma' ? 'listComma' : 'listSemicolon'));
  const { lang } = language();
  // The English messages have no comma before "and", as in Britain.
  const type = joint === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat(lang === 'en' ? 'en-GB' : lang, { type }).format(parts);
}
