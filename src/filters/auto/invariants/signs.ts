import type { Block } from '../../../page/page.ts';
import type { Candidate } from '../candidate.ts';

/** Brackets, commas and arrows around a link are no words. */
const MAX_PUNCTUATION_CHARS = 4;
const MAX_LABEL_CHARS = 14;

export const isBareLink = ({ linkChars, text }: Block): boolean =>
  linkChars > 0 && linkChars >= text.length - MAX_PUNCTUATION_CHARS;
export const isMostlyLinks = ({ linkChars, text }: Block): boolean => 5 * linkChars > 3 * text.length;

/** A bare link, or a row of links with only labels between them, such as a pager or a choice of languages. */
export function isMenuLine(block: Block): boolean {
  const { linkChars, content, text, kind } = block;
  if (linkChars === 0 || isBareLink(block)) return linkChars > 0;
  const links = content.filter((item) => typeof item === 'object' && item.type === 'link').length;
  return (
    kind === 'paragraph' && links > 1 && text.length - linkChars < MAX_LABEL_CHARS * links && !/[.;:)。]$/.test(text)
  );
}

export const isSample = ({ kind }: Block): boolean => kind === 'code' || kind === 'math' || kind === 'row';

/** An item of a checklist is a label too, and is there to be read. */
export const isTask = ({ box }: Candidate): boolean => box.checked !== undefined;

export function isControl(candidate: Candidate): boolean {
  const { controlChars, text } = candidate.block;
  return controlChars > 0 && 2 * controlChars >= text.length && !isTask(candidate);
}
