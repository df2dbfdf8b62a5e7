import { CJK } from '../text/cjk.ts';

/** Hebrew, Arabic, Syriac, Thaana and N'Ko, without Arabic's digits, which run from the left. */
export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff]/;

/** Chinese, Japanese and Thai with their punctuation, whose lines break between any two words without a space. */
export const UNSPACED = new RegExp(`[\\u0e01-\\u0eff]|${CJK.source}`);
