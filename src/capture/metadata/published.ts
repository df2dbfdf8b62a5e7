import type { Metadata } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';
import { datesIn, parseDate } from './date.ts';
import type { Declared } from './declared.ts';
import { EDITING, PUBLISHING, UPDATING } from './labels.ts';
import type { Line, Masthead } from './masthead.ts';
import { metaValues } from './values.ts';

type Meaning = 'published' | 'modified';

/** A date by the title. It has no meaning if its label is one that is not known here. */
interface ShownDate {
  date: string | undefined;
  meaning: Meaning | undefined;
}

const PUBLISHED_TAGS =
  'article:published_time datepublished og:published_time og:article:published_time parsely-pub-date pubdate publishdate publish-date publish_date published-date published_date citation_publication_date citation_date dc.date.issued dcterms.issued dcterms.created'.split(
    ' ',
  );
/** Wikis and some news sites put the last change in these. */
const VAGUE_TAGS = ['dc.date', 'sailthru.date', 'date'];
const MODIFIED_TAGS = ['article:modified_time', 'datemodified', 'og:updated_time', 'dcterms.modified'];
const MAX_LABEL_CHARS = 30;
const DIVIDER = /[|•·⋅/()\n]|\s[–—-]\s/;
const NOT_OF_THIS_WORK = /related|recent|join|regist/i;

function statedMeaning(label: string): Meaning | undefined {
  if (UPDATING.test(label) || EDITING.test(label)) return 'modified';
  return PUBLISHING.test(label) ? 'published' : undefined;
}

function isWeekday(word: string, language: string): boolean {
  const format = new Intl.DateTimeFormat(language || 'en', { weekday: 'long' });
  return [1, 2, 3, 4, 5, 6, 7].some((day) => titleKey(format.format(new Date(2000, 0, day))).startsWith(word));
}

/**
 * No list holds every language's word for "updated". So outside English a date counts as the day of publication only
 * when it stands alone, or with nothing but a weekday, a name or a word as short as "am" and "le".
 */
function isUnlabelled(label: string, language: string): boolean {
  if (language === 'en') return true;
  const words = label.split(/[\s,]+/).filter((word) => titleKey(word) && !/\d/.test(word));
  const longer = words.filter((word) => !/^[a-zà]{1,3}$/.test(titleKey(word)));
  const isCapitalised = (word: string): boolean => word[0] !== word[0]?.toLowerCase();
  const isName = words.filter(isCapitalised).length > 1 && longer.every(isCapitalised) && !/:\s*$/.test(label);
  return isName || longer.every((word) => isWeekday(titleKey(word), language));
}

/** `lead` and `tail` are the words on either side of a date, and `names` those of its element. */
function meaningOf(lead: string, tail: string, names: string, language: string): Meaning | undefined {
  const label = lead.split(DIVIDER).findLast((part) => part.trim()) ?? '';
  const [rest = ''] = tail.split(DIVIDER);
  // Words that lead to another date, or go on at length, are no label of this one.
  const after = rest.length < MAX_LABEL_CHARS && !/\d{4}|ago\b/.test(rest) ? rest : '';
  const isMarkedAsChanged = /updat|modif|edited|revis|review/i.test(names) && !/publish/i.test(names);
  return (
    statedMeaning(label) ??
    statedMeaning(after) ??
    (isMarkedAsChanged ? 'modified' : undefined) ??
    (/publish/i.test(names) ||
    (isUnlabelled(lead.split(DIVIDER).at(-1) ?? '', language) && isUnlabelled(after, language))
      ? 'published'
      : undefined)
  );
}

/** A label may stand on a line of its own, as in a list of terms. Any other line before says nothing of this one. */
function leadOf(before: string): string {
  if (!before.startsWith('\n')) return before.split(/\d{4}/).at(-1) ?? '';
  return before.length < MAX_LABEL_CHARS && !/\d/.test(before) && (statedMeaning(before) || before.endsWith(':'))
    ? `${before} `
    : '';
}

function datesOn({ text, before, after }: Line, names: string, language: string): ShownDate[] {
  const written = datesIn(text, language);
  return written.map(({ date, start, end }, index) => {
    const lead = index > 0 ? text.slice(written[index - 1]?.end, start) : `${leadOf(before)} ${text.slice(0, start)}`;
    // Words between two dates belong to the second.
    const tail = index === written.length - 1 ? text.slice(end) + after : '';
    return { date, meaning: meaningOf(lead, tail, names, language) };
  });
}

function shownDates({ clues, lines }: Masthead, language: string): ShownDate[] {
  const marked = clues.flatMap((clue): ShownDate[] => {
    const { names, text, before, after, datetime } = clue;
    if (NOT_OF_THIS_WORK.test(names)) return [];
    const written = datesOn(clue, names, language);
    const exact = parseDate(datetime, language);
    if (!exact || written.length > 1) return written;
    // Its text may be no date at all, such as "3 days ago".
    const meaning = written[0]
      ? written[0].meaning
      : (statedMeaning(text) ?? meaningOf(leadOf(before), after, names, language));
    return [{ date: exact, meaning }];
  });
  const plain = lines
    .filter(({ text }) => text.length < 100 && !/[a-z]\.$|^(?:Join|Regist)/.test(text))
    .flatMap((line) => datesOn(line, '', language));
  return [...marked, ...plain].filter(({ date }) => date);
}

const dayOf = (date: string): string => date.slice(0, 10);

function firstDate(values: unknown[]): string | undefined {
  for (const value of values) {
    const date = typeof value === 'string' ? parseDate(value.trim()) : undefined;
    if (date) return date;
  }
  return undefined;
}

/** `language` is a primary subtag, such as `fr`. */
export function findDates(declared: Declared, masthead: Masthead, language: string): Pick<Metadata, Meaning> {
  const { main, url } = declared;
  let published = firstDate([
    ...main.map((entity) => entity.datePublished ?? entity.dateCreated ?? entity.uploadDate),
    ...metaValues(declared, ...PUBLISHED_TAGS),
  ]);
  let modified = firstDate([...main.map((entity) => entity.dateModified), ...metaValues(declared, ...MODIFIED_TAGS)]);
  if (published && modified && dayOf(published) < dayOf(modified)) return { published, modified };
  const shown = shownDates(masthead, language);
  const datesMeaning = (wanted: Meaning): string[] =>
    shown.flatMap(({ date, meaning }) => (date && meaning === wanted ? date : []));
  const changes = datesMeaning('modified');
  const vague = firstDate(metaValues(declared, ...VAGUE_TAGS));
  modified ??= changes[0];
  const [first] = datesMeaning('published');
  // Some heads give the day of the last import or build. A page that shows only an earlier day knows better.
  const stated = published && dayOf(published);
  if (stated && first && dayOf(first) < stated && !datesMeaning('published').some((date) => date.startsWith(stated)))
    published = first;
  published ??=
    (changes.some((date) => vague?.startsWith(dayOf(date))) ? undefined : vague) ??
    first ??
    parseDate(/\/(\d{4}\/\d\d\/\d\d)\//.exec(url)?.[1]);
  return { published, modified };
}
