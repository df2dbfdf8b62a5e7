import type { Inline } from '../../../../page/page.ts';
import { type Place, textOfInline } from '../anchor/page-text.ts';

/** Each item, with a place as seen from the item's start, and its length. */
function* measured(content: Inline[], { start, end }: Place): Generator<[Inline, Place, number]> {
  let offset = 0;
  for (const item of content) {
    const { length } = textOfInline(item);
    yield [item, { start: start - offset, end: end - offset }, length];
    offset += length;
  }
}

const cut = (text: string, { start, end }: Place): string => text.slice(Math.max(0, start), end);

/** What lies in a place, with its formatting, and the footnotes that it ends in. */
export function sliced(content: Inline[], place: Place): Inline[] {
  return [...measured(content, place)].flatMap(([item, own, length]): Inline[] => {
    if (length === 0) return own.start < 0 && own.end >= 0 ? [item] : [];
    if (own.end <= 0 || own.start >= length) return [];
    if (typeof item === 'string') return [cut(item, own)];
    if ('content' in item) return [{ ...item, content: sliced(item.content, own) }];
    return [item.type === 'code' ? { ...item, text: cut(item.text, own) } : item];
  });
}

const isBlank = (item: Inline): boolean => (typeof item === 'string' ? !item.trim() : item.type === 'break');

/** White space at the edges stays outside, where it does not stop the delimiters from counting. */
function asMark(items: Inline[]): Inline[] {
  const parts = items.flatMap((item): Inline[] => {
    if (typeof item !== 'string') return [item];
    const [from, to] = [item.length - item.trimStart().length, item.trimEnd().length];
    return (to > from ? [item.slice(0, from), item.slice(from, to), item.slice(to)] : [item]).filter(Boolean);
  });
  const [first, last] = [parts.findIndex((item) => !isBlank(item)), parts.findLastIndex((item) => !isBlank(item))];
  if (first < 0) return parts;
  return [...parts.slice(0, first), { type: 'mark', content: parts.slice(first, last + 1) }, ...parts.slice(last + 1)];
}

/** Marks a place. Markdown cannot mark a part of a code span or formula, so all of it is. */
export function highlighted(content: Inline[], place: Place): Inline[] {
  const [before, inside, after]: [Inline[], Inline[], Inline[]] = [[], [], []];
  for (const [item, own, length] of measured(content, place)) {
    if (own.start >= length) before.push(item);
    else if (own.end <= 0) after.push(item);
    else if (typeof item === 'string') {
      if (own.start > 0) before.push(item.slice(0, own.start));
      inside.push(cut(item, own));
      if (own.end < length) after.push(item.slice(own.end));
    } else if ('content' in item && (own.start > 0 || own.end < length)) {
      (own.start > 0 ? before : after).push({ ...item, content: highlighted(item.content, own) });
    } else inside.push(item);
  }
  return [...before, ...asMark(inside), ...after];
}

/** Cites a footnote after the mark or other element that reaches `end`, since a link can hold none. */
export function withNote(content: Inline[], end: number, box: number): Inline[] {
  const ends = [...measured(content, { start: end, end })];
  const next = ends.findIndex(([, own, length]) => own.end <= 0 && length > 0);
  return content.toSpliced(next < 0 ? content.length : next, 0, { type: 'footnote', box });
}
