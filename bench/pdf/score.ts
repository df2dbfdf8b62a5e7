import { Parser } from 'htmlparser2';
import { marked } from 'marked';
import { wordsOf } from '../extraction/score.ts';

/** The text of a document's blocks, by kind. */
export interface Blocks {
  paragraphs: string[];
  cells: string[];
  headings: string[];
  samples: string[];
  /** The paragraphs that link to another part of the manual, which print words in its own way. */
  referring: Set<string>;
}

const BLOCK = /^(?:p|div|li|dd|dt|dl|ul|ol|td|th|tr|table|pre|h[1-6]|blockquote|section|body|hr|caption|aside)$/;
const SKIPPED_TAG = /^(?:head|script|style|nav|footer)$/;
const SKIPPED_CLASS =
  /\b(?:navigation|nav(?:header|footer)|sphinxsidebar|related|footer|header|toc|contents|headerlink)\b/;
const MIN_PARAGRAPH_WORDS = 15;
const RUN_WORDS = 3;

/** Cuts HTML at its block elements. Navigation, tables of contents and the marks of footnotes are left out. */
export function blocksOf(html: string): Blocks {
  const blocks: Blocks = { paragraphs: [], cells: [], headings: [], samples: [], referring: new Set() };
  const open: { tag: string; isSkipped: boolean }[] = [];
  const isIn = (pattern: RegExp): boolean => open.some(({ tag }) => pattern.test(tag));
  let [text, refers] = ['', false];
  const flush = (): void => {
    const kind = isIn(/^pre$/) ? 'samples' : isIn(/^h\d$/) ? 'headings' : isIn(/^t[dh]$/) ? 'cells' : 'paragraphs';
    if (wordsOf(text).length > 0) blocks[kind].push(text);
    if (refers) blocks.referring.add(text);
    [text, refers] = ['', false];
  };
  new Parser({
    onopentag(tag, { class: names = '', href = '' }) {
      if (BLOCK.test(tag)) flush();
      if (tag === 'br') text += '\n';
      const isNoteMark = tag === 'a' && /#(?:FOOT|DOCF|ftn\.)/.test(href);
      refers ||= tag === 'a' && !isNoteMark && /^[^:]+$/.test(href);
      const isSkipped =
        SKIPPED_TAG.test(tag) || SKIPPED_CLASS.test(names) || isNoteMark || names.includes('footnote-reference');
      open.push({ tag, isSkipped: isSkipped || !!open.at(-1)?.isSkipped });
    },
    onclosetag(tag) {
      if (BLOCK.test(tag)) flush();
      open.pop();
    },
    ontext(own) {
      if (!open.at(-1)?.isSkipped) text += own;
    },
  }).end(html);
  return blocks;
}

export function blocksOfMarkdown(markdown: string): Blocks {
  const withNotes = markdown
    .replace(/^\[\^\d+\]: (.*(?:\n+ {4}.*)*)/gm, (_, note: string) => `\n${note.replace(/^ {4}/gm, '')}`)
    .replace(/\[\^\d+\]/g, '');
  return blocksOf(marked.parse(withNotes, { async: false, gfm: true }));
}

const runsOf = (words: string[]): string[] =>
  words.slice(RUN_WORDS - 1).map((_, at) => words.slice(at, at + RUN_WORDS).join(' '));

/** The length of the longest sequence of words that both have. */
function sharedInOrder(a: string[], b: string[]): number {
  const row = new Uint32Array(b.length + 1);
  for (const word of a) {
    for (let at = 1, diagonal = 0; at <= b.length; at++) {
      const above = row[at] as number;
      row[at] = word === b[at - 1] ? diagonal + 1 : Math.max(above, row[at - 1] as number);
      diagonal = above;
    }
  }
  return row[b.length] as number;
}

/** What was wanted, what came nearest, and whether that is good enough. */
export interface Check {
  wanted: string;
  found: string;
  holds: boolean;
}

export type Checks = Record<'whole' | 'wholeUnlinked' | 'apart' | 'headings' | 'trueHeadings' | 'code', Check[]>;

function checkParagraphs(reference: Blocks, output: Blocks): Pick<Checks, 'whole' | 'wholeUnlinked' | 'apart'> {
  const blocks = [output.paragraphs, output.cells, output.headings, output.samples]
    .flat()
    .map((text) => ({ text, words: wordsOf(text) }));
  const holders = new Map<string, typeof blocks>();
  for (const block of blocks)
    for (const run of new Set(runsOf(block.words))) holders.get(run)?.push(block) ?? holders.set(run, [block]);
  const [whole, apart]: [Check[], Check[]] = [[], []];
  for (const wanted of reference.paragraphs) {
    const words = wordsOf(wanted);
    if (words.length < MIN_PARAGRAPH_WORDS) continue;
    const votes = new Map<(typeof blocks)[number], number>();
    for (const run of runsOf(words))
      for (const block of holders.get(run) ?? []) votes.set(block, (votes.get(block) ?? 0) + 1);
    const [best] = [...votes].sort((a, b) => b[1] - a[1] || a[0].words.length - b[0].words.length)[0] ?? [];
    const found = best?.text ?? '';
    const holds = !!best && sharedInOrder(words, best.words) >= Math.floor(0.95 * words.length);
    whole.push({ wanted, found, holds });
    if (holds) apart.push({ wanted, found, holds: best.words.length <= 1.3 * words.length + 10 });
  }
  return { whole, wholeUnlinked: whole.filter(({ wanted }) => !reference.referring.has(wanted)), apart };
}

const lettersOf = (text: string): string => wordsOf(text).join('');
const headingKey = (text: string): string =>
  lettersOf(
    text
      .trim()
      .replace(
        /^(?:(?:chapter|appendix|part|глава|附录)\s)?(?:第\s?\d+\s?章|(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*[.:]?\s)/i,
        '',
      ),
  );

/** Compares a PDF's Markdown with the same manual's HTML. */
export function check(reference: Blocks, output: Blocks): Checks {
  const among = (texts: string[], others: string[]): Check[] => {
    const keys = new Set(others.map(headingKey));
    return texts.map((wanted) => ({ wanted, found: '', holds: keys.has(headingKey(wanted)) }));
  };
  const code = output.samples.map(lettersOf).join('');
  const isCode = (sample: string): boolean => {
    const lines = sample.split('\n').map(lettersOf).filter(Boolean);
    return lines.filter((line) => code.includes(line)).length >= 0.9 * lines.length;
  };
  return {
    ...checkParagraphs(reference, output),
    headings: among(
      reference.headings.filter((text) => !/^\s*Footnotes\s*$/.test(text)),
      output.headings,
    ),
    trueHeadings: among(output.headings, reference.headings),
    code: reference.samples.map((wanted) => ({ wanted, found: '', holds: isCode(wanted) })),
  };
}
