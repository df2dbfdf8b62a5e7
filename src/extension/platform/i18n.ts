import browser from 'webextension-polyfill';
import type { CoreKey } from '../../page/say.ts';
import { isLive } from './live.ts';

export type MessageKey =
  | CoreKey
  | keyof typeof import('../../_locales/en/welcome.json')
  | keyof typeof import('../../_locales/en/core.json')
  | keyof typeof import('../../_locales/en/history.json')
  | keyof typeof import('../../_locales/en/live.json')
  | keyof typeof import('../../_locales/en/marks.json')
  | keyof typeof import('../../_locales/en/models.json')
  | keyof typeof import('../../_locales/en/notes.json')
  | keyof typeof import('../../_locales/en/reader.json')
  | keyof typeof import('../../_locales/en/tabs.json');

type Stem<Key> = Key extends `${infer Name}_other` ? Name : never;

function written(value: string | number): string {
  // The first use of a locale takes some 15 ms, which small counts can do without.
  const isPlain = typeof value === 'string' || (Number.isInteger(value) && value < 1000);
  return isPlain ? String(value) : value.toLocaleString(t('numberLocale'));
}

/** The message in the user's language, with `$1`, `$2`… filled in. A script that an update has left behind has none. */
export function t(key: MessageKey, ...values: (string | number)[]): string {
  return isLive() ? browser.i18n.getMessage(key, values.map(written)) : '';
}

/** Picks `KEY_one` or `KEY_other`. The count is `$1`. */
export function plural(key: Stem<MessageKey>, count: number, ...values: (string | number)[]): string {
  return t(`${key}_${count === 1 ? 'one' : 'other'}` as MessageKey, count, ...values);
}
