import { UNSPACED } from '../scripts.ts';
import type { Run } from '../sheet.ts';
import type { Line } from './lines.ts';

const WORDS = /\p{L}+(?:-\p{L}+)*/gu;
/** English compounds start or end with these far more often than a word is broken there. */
const COMPOUND =
  /^(?:well|self|non|half|cross|third|high|low|long|short|open|real|large)-|-(?:based|like|specific|known|level|defined|related|free|only|dependent|oriented|driven)$/;

/** Joins the lines of a paragraph. The document's own words tell a broken word from a compound. */
export class Joiner {
  private readonly words = new Map<string, number>();
  /** Whether the program that set the text breaks words at all. */
  private readonly hyphenates: boolean;

  constructor(lines: Line[]) {
    const broken: [string, string][] = [];
    lines.forEach((line, at) => {
      const words = line.text.toLowerCase().match(WORDS) ?? [];
      const before = lines[at - 1];
      const halves = before && halvesOf(before, line);
      if (halves) broken.push(halves);
      for (const word of words.slice(halves ? 1 : 0, /\p{L}-$/u.test(line.text) ? -1 : undefined))
        this.words.set(word, this.count(word) + 1);
    });
    const compounds = broken.filter(([head, tail]) => this.count(`${head}-${tail}`) > 0).length;
    this.hyphenates =
      compounds < 3 || broken.filter(([head, tail]) => this.count(head + tail) > 0).length > compounds / 2;
  }

  private count(word: string): number {
    return this.words.get(word) ?? 0;
  }

  /** What stands between two lines: a space, nothing, or nothing and the hyphen goes as well. */
  between(line: Line, next: Line): 'space' | 'nothing' | 'unhyphenate' {
    const [last, first] = [line.runs.at(-1) as Run, next.runs[0] as Run];
    const halves = halvesOf(line, next);
    if (halves) {
      const [head, tail] = halves;
      const [whole, compound] = [this.count(head + tail), this.count(`${head}-${tail}`)];
      if (whole + compound > 0) return whole >= compound ? 'unhyphenate' : 'nothing';
      // "first- and second-hand"
      if (/^(?:and|or|und|oder)$/.test(tail)) return 'space';
      const areWords = head.length > 2 && tail.length > 3 && this.count(head) > 0 && this.count(tail) > 0;
      const changesCase = /^\p{Lu}/u.test(next.text) !== /\p{Lu}{2}-$/u.test(line.text);
      const isChain = /-\p{L}+-$/u.test(line.text.slice(-20)) && this.count(head) > 0;
      const isCompound = areWords || changesCase || isChain || head.length < 2 || COMPOUND.test(`${head}-${tail}`);
      const isName = last.font.isMono && first.font.isMono && line.mono < 1;
      return isCompound || isName || last.url || !this.hyphenates ? 'nothing' : 'unhyphenate';
    }
    const end = line.text.slice(line.text.lastIndexOf(' ') + 1);
    if (UNSPACED.test(end.slice(-1)) && UNSPACED.test(next.text.charAt(0))) return 'nothing';
    if (/\S[-–—]$/.test(end) || /[，。、；：（]$/.test(end)) return 'nothing';
    const isOneLink = !!last.url && last.url === first.url && last.url.includes(end.slice(-4) + next.text.charAt(0));
    const isPath = /[/_]$/.test(end) && end.length > 1 && last.font === first.font;
    const isAddress =
      /(?:https?:|www\.)\S*(?<=[:/=?&])$/.test(end) ||
      (/(?:https?:|www\.)\S*\.$/.test(end) && /^[a-z\d]/.test(next.text));
    return isOneLink || (isPath && (last.font.isMono || !/^\p{Lu}/u.test(next.text))) || isAddress
      ? 'nothing'
      : 'space';
  }
}

/** The letters on both sides of a hyphen that ends a line, in lower case. */
function halvesOf(line: Line, next: Line): [string, string] | undefined {
  if (!line.text.endsWith('-')) return undefined;
  const [head, tail] = [/(\p{L}+)-$/u.exec(line.text.slice(-40))?.[1], /^\p{L}+/u.exec(next.text)?.[0]];
  return head && tail ? [head.toLowerCase(), tail.toLowerCase()] : undefined;
}
