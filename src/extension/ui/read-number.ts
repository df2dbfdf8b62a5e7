import { plainDigits } from '../../text/digits.ts';
import { t } from '../platform/i18n.ts';

/** What a number counts. People often type it after the number. */
export type Unit = 'tokens' | 'words' | 'seconds';

const MAX_NUMBER = 999_999_999;

/** A whole number as people type it: "2000", "2,000", "2 000", "2k", "1.5K tokens". Undefined for anything else. */
export function readWholeNumber(typed: string, unit?: Unit): number | undefined {
  const plain = plainDigits(typed).trim().toLowerCase();
  const names = unit ? t(`typedUnit_${unit}`).split(' ').join('|') : '';
  const text = plain.replace(new RegExp(` ?(?:${names})$`), '');
  const [, whole, fraction = '', scale] = /^(\d*)(?:[.,](\d{1,2}))? ?([km])$/.exec(text) ?? [];
  let digits = '';
  if (/^(?:\d+|[1-9]\d{0,2}(?:[,.'’_ ]\d{2,3})*[,.'’_ ]\d{3})$/.test(text)) digits = text.replace(/\D/g, '');
  // Beside anything but tokens, an "m" may as well mean minutes.
  else if ((whole || fraction) && (scale === 'k' || unit === 'tokens'))
    digits = whole + fraction.padEnd(scale === 'k' ? 3 : 6, '0');
  return digits && Number(digits) <= MAX_NUMBER ? Number(digits) : undefined;
}
