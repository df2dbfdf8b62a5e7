import { groupBy } from '../measures.ts';
import type { Run } from '../sheet.ts';
import { isLine, type Passage } from './flow.ts';
import { type Line, withoutStart } from './lines.ts';

const LABEL = /^(?:\d{1,3}|[*∗†‡§¶]{1,3}|[a-z])$/;
const LEADING_LABEL = /^\[?([\d⁰¹²³⁴-⁹]{1,3}|[*∗†‡§¶]{1,3})[.)\]]? ?(?=\D)/;

export interface Footnote {
  lines: Line[];
  label: string | undefined;
  /** Whether the text refers to it. If not, it keeps its label. */
  isCited: boolean;
}

const keyOf = (label: string): string =>
  label
    .normalize('NFKC')
    .replace(/^\[|[\])]$/g, '')
    .replaceAll('∗', '*');

/** The label that a line starts with, and whether it is raised as a note's is. */
function labelOf({ runs, text }: Line): { key: string; length: number; isRaised: boolean } | undefined {
  const [first, second] = runs;
  if (first?.script === 'sup' && second && LABEL.test(keyOf(first.text)))
    return { key: keyOf(first.text), length: first.text.length + Number(second.isSpaced), isRaised: true };
  const [whole, label] = LEADING_LABEL.exec(text) ?? [];
  return whole && label ? { key: keyOf(label), length: whole.length, isRaised: false } : undefined;
}

const isNext = (label: string, note: Footnote | undefined): boolean =>
  label === '1' || Number(label) === Number(note?.label) + 1;

/** Whether a short rule from the margin stands over a line, as one does over a page's notes. */
function isUnderRule(line: Line, above: Line | undefined, { rules, frame }: Passage): boolean {
  const width = frame.right - frame.left;
  return rules.some(
    ({ left, right, top }) =>
      top < line.y - 0.5 * line.size &&
      top > Math.max(above?.y ?? 0, line.y - 2.5 * line.size) &&
      Math.abs(left - frame.left) < 2 * line.size &&
      right - left > 0.1 * width &&
      right - left < 0.6 * width,
  );
}

/** Moves the footnotes of one page's passages to `notes`, and marks the runs that refer to them. */
export function takeFootnotes(passages: Passage[], bodySize: number, notes: Footnote[]): void {
  const raised = passages
    .flatMap(({ items }) => items.flatMap((item) => (isLine(item) ? [item] : item.rows.flat(2))))
    .flatMap(({ runs }) => runs.filter((run, at) => at > 0 && run.script === 'sup'));
  const references = groupBy(raised, ({ text }) => keyOf(text));
  let canContinue = notes.at(-1)?.lines.at(-1)?.frame.page === (passages[0]?.frame.page ?? 0) - 1;
  for (const passage of passages) {
    const { items } = passage;
    const lastOfBody = items.findLastIndex((item) => !isLine(item) || item.size > 1.02 * bodySize);
    const small = items.findLastIndex((item) => !isLine(item) || item.size > 0.96 * bodySize);
    const start = items.findIndex((item, at) => {
      if (at <= lastOfBody || !isLine(item)) return false;
      const label = labelOf(item);
      const isCited = !!label && references.has(label.key);
      if (at > small && isCited && (label.isRaised || at === small + 1)) return true;
      if (!(at > small ? label || canContinue : isCited)) return false;
      return isUnderRule(item, items[at - 1] as Line | undefined, passage);
    });
    if (start < 0) continue;
    for (const line of items.splice(start) as Line[]) {
      const label = labelOf(line);
      // An index in a formula may look the same, but a note's reference follows a word or ends a sentence.
      const candidates: Run[] = (label && references.get(label.key)) || [];
      const reference = candidates.find((run) => followsWord(run, passages)) ?? candidates[0];
      if (label && reference) {
        references.delete(label.key);
        reference.note = notes.length;
        notes.push({ lines: [withoutStart(line, label.length)], label: label.key, isCited: true });
      } else if (canContinue && !label?.isRaised && !(label && isNext(label.key, notes.at(-1))))
        notes.at(-1)?.lines.push(line);
      else notes.push({ lines: [line], label: label?.key, isCited: false });
      canContinue = true;
    }
  }
}

function followsWord(run: Run, passages: Passage[]): boolean {
  const line = passages.flatMap(({ items }) => items.filter(isLine)).find(({ runs }) => runs.includes(run));
  return /(?:\p{L}{3}|[.,;:”’。，])$/u.test(line?.runs[line.runs.indexOf(run) - 1]?.text ?? '');
}
