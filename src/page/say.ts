import captions from '../_locales/en/captions.json' with { type: 'json' };
import errors from '../_locales/en/errors.json' with { type: 'json' };
import follow from '../_locales/en/follow.json' with { type: 'json' };
import pdf from '../_locales/en/pdf.json' with { type: 'json' };

const english = { ...errors, ...pdf, ...captions, ...follow };

export type CoreKey = keyof typeof english;

type Stem<Key> = Key extends `${infer Name}_other` ? Name : never;

/** A message for the user, with `$1`, `$2`… filled in. */
export function say(key: CoreKey, ...values: (string | number)[]): string {
  const written = values.map((value) => (typeof value === 'string' ? value : value.toLocaleString('en')));
  return String(english[key]).replace(/\$(\d)/g, (_, place) => written[place - 1] ?? '');
}

/** Picks the form of a message that fits the count, which is `$1`. */
export function sayCount(key: Stem<CoreKey>, count: number, ...values: (string | number)[]): string {
  return say(`${key}_${count === 1 ? 'one' : 'other'}` as CoreKey, count, ...values);
}

/** Joins items as the language does: "a, b and c". */
export function sayList(items: readonly string[], joint: 'and' | 'or' = 'and'): string {
  return new Intl.ListFormat('en-GB', { type: joint === 'and' ? 'conjunction' : 'disjunction' }).format(items);
}
