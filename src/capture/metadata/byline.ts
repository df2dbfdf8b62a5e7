import type { Block, Metadata } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';
import type { Clue, Clues } from './clues.ts';
import { parseDate } from './date.ts';
import type { Declared } from './declared.ts';
import { metaValues, nameOf, valuesOf } from './values.ts';

/** The clues and short lines that stand by the title, where a byline would. */
export interface Masthead {
  clues: Clue[];
  lines: string[];
  blocks: Block[];
}

const CLUES_AFTER = 45;
const BLOCKS_BEFORE = 4;
const BLOCKS_AFTER = 14;
const BY =
  /^(?:(?:written|posted|published|words|story|article|text|started)\s+)?(?:by|von|par|por|door|author|autor|autorin)(?:\s*:\s*|\s+|$)/i;
const NAME_END =
  /\s*(?:[|•·»/(,\n]|\s[–—-]\s|\s(?:on|am|in|published|updated|posted|last|reviewed|edited|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d)\b|\s\d).*$/is;
const SEVERAL_NAMES =
  /^(?:[A-Z][^\s,]+(?: [A-Z][^\s,]+){1,2}, )+[A-Z][^\s,]+(?: [A-Z][^\s,]+){1,2},? (?:and|&) [A-Z][^\s,]+ [A-Z][^\s,]+/;
const NOT_A_NAME =
  /^(?:(?:topic|post|thread) (?:author|starter)|admin\w*|administrator|authors?|staff|editor|user|unknown|anonymous|guest|null|undefined|by|about .*|view .*|more .*|follow|share|home|posted|written|updated|published|profile)$|^[,.]|^(?:mon|tue|wed|thu|fri|sat|sun|community)$|https?:|www\.|@.*\.|[{}<>:?!]|^\W*\d*\W*$/i;
const NOT_THIS_WORK = /comment|related|recent|reply|review|avatar|bio\b|descr|job|role|title|position/i;
const REVISION = /updat|modif|edited|revis|review|aktualis|geändert/i;

export function mastheadOf(clues: Clues, blocks: Block[], title: number): Masthead {
  const start = Math.max(0, title - BLOCKS_BEFORE);
  const end = title < 0 ? 0 : title + BLOCKS_AFTER;
  const near = [...blocks.slice(title + 1, end), ...blocks.slice(start, Math.max(0, title)).reverse()];
  // A wrapper holds the job title and date too, so the link or span inside it goes first.
  const order = ({ block, names }: Clue): number =>
    (block >= title ? block - title : 3 * (title - block)) + (/^(?:a|span|time) /.test(names) ? 0 : 2.5);
  return {
    clues: title < 0 ? [] : clues.between(start, title + CLUES_AFTER).sort((a, b) => order(a) - order(b)),
    blocks,
    lines: near.filter((block) => block.kind !== 'code' && block.text.length < 150).map((block) => block.text),
  };
}

function asName(text: string | undefined): string | undefined {
  const name = text?.replace(BY, '').trim();
  return name && name.length > 1 && name.length < 100 && !NOT_A_NAME.test(name) ? name : undefined;
}

function visibleName(text: string): string | undefined {
  const rest = text.replace(BY, '');
  // Some bylines hold only a date.
  if (/^\d\d?\W+\w|^\w+\.? \d\d?\b/.test(rest) && (parseDate(rest.slice(0, 20)) || parseDate(`${rest} 2000`)))
    return undefined;
  const name = asName(SEVERAL_NAMES.exec(rest)?.[0] ?? rest.replace(NAME_END, ''));
  const words = name?.split(' ') ?? [];
  return words.length === 1 ||
    (words.length <= 12 && words.filter((word) => /^[a-z]/.test(word)).length < words.length / 2)
    ? name
    : undefined;
}

const AUTHOR_TAGS = ['author', 'article:author', 'parsely-author', 'sailthru.author', 'dc.creator', 'citation_author'];
const PUBLISHED_TAGS =
  'article:published_time datepublished og:published_time og:article:published_time parsely-pub-date pubdate publishdate publish-date publish_date citation_publication_date citation_date dc.date.issued dcterms.issued dcterms.created dc.date sailthru.date date'.split(
    ' ',
  );
const MODIFIED_TAGS = ['article:modified_time', 'datemodified', 'og:updated_time', 'dcterms.modified'];

/** An element's raw text runs its parts together. The blocks made from it keep them apart. */
function shownText({ text, block }: Clue, blocks: Block[]): string {
  const key = titleKey(text);
  const lines = blocks.slice(block, block + 4).flatMap((each) => each.text.split('\n'));
  return (
    lines.find(
      (line) =>
        titleKey(line.replace(BY, '')).length > 1 && key.includes(titleKey(line)) && !parseDate(line.slice(0, 20)),
    ) ?? text
  );
}

/** In order of trust. Later ones are only worked out if the earlier ones fail. */
function* authorsOf(declared: Declared, { clues, lines, blocks }: Masthead): Generator<string | undefined> {
  for (const entity of declared.main) {
    yield [...new Set(valuesOf(declared, entity.author).flatMap((author) => asName(nameOf(author)) ?? []))].join(', ');
  }
  yield* metaValues(declared, ...AUTHOR_TAGS).map(asName);
  for (const line of lines) {
    const byline = /(?:^|[|•·,\d] ?)((?:(?:[Ww]ritten|[Pp]osted) )?(?:[Bb]y|[Vv]on|Author)(?::\s*|\s+)[A-ZÀ-Ý].*)/.exec(
      line,
    )?.[1];
    if (byline) yield visibleName(byline);
  }
  for (const clue of clues) {
    const { names } = clue;
    const namesAuthor = /author|byline|autor|writer|user-?name|profile/i.test(names) && !/date|time/i.test(names);
    if (namesAuthor && !NOT_THIS_WORK.test(names.replace(/title/g, ''))) yield visibleName(shownText(clue, blocks));
  }
}

export function findAuthor(declared: Declared, masthead: Masthead, siteKeys: string[]): string | undefined {
  let site: string | undefined;
  for (const name of authorsOf(declared, masthead)) {
    if (name && !siteKeys.includes(titleKey(name))) return name;
    site ||= name;
  }
  // The site itself is the author only where it says so and names nobody else.
  return site || undefined;
}

function firstDate(values: Iterable<unknown>): string | undefined {
  for (const value of values) {
    const date = typeof value === 'string' ? parseDate(value.trim()) : undefined;
    if (date) return date;
  }
  return undefined;
}

/** The dates by the title that are, or are not, marked as revisions. */
function* shownDates({ clues, lines }: Masthead, revised: boolean): Generator<string | undefined> {
  const isRevision = (text: string): boolean => REVISION.test(text) && !/publish|^\W*posted/i.test(text);
  for (const { names, text, datetime } of clues) {
    if (
      !/\d{4}/.test(text + datetime) ||
      /related|recent|join|regist/i.test(names) ||
      isRevision(`${text} ${names}`) !== revised
    )
      continue;
    yield datetime;
    yield text;
  }
  for (const line of lines) {
    if (
      line.length < 100 &&
      /\d{4}/.test(line) &&
      !/[a-z]\.$|^(?:Join|Regist)/.test(line) &&
      isRevision(line) === revised
    )
      yield line;
  }
}

export function findDates(declared: Declared, masthead: Masthead): Pick<Metadata, 'published' | 'modified'> {
  const entities = declared.main;
  const modified =
    firstDate([...entities.map((entity) => entity.dateModified), ...metaValues(declared, ...MODIFIED_TAGS)]) ??
    firstDate(shownDates(masthead, true));
  const published =
    firstDate(entities.map((entity) => entity.datePublished ?? entity.dateCreated ?? entity.uploadDate)) ??
    firstDate(metaValues(declared, ...PUBLISHED_TAGS)) ??
    firstDate(shownDates(masthead, false)) ??
    parseDate(/\/(\d{4}\/\d\d\/\d\d)\//.exec(declared.url)?.[1]);
  return { published, modified };
}
