/** A Chinese or Japanese character, or their punctuation. A line that breaks between two of them adds no space. */
export const CJK = /[\u2E80-\u30FF\u3400-\u9FFF\uD840-\uD888\uF900-\uFAFF\uFE10-\uFE4F\uFF00-\uFF9F]/;
