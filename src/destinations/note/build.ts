import type { Note, NoteSource } from '../../page/note.ts';
import type { Metadata } from '../../page/page.ts';
import type { Shortfall } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { fileName, folderPath } from './file-name.ts';
import { PAGE_VARIABLE, pageValue } from './page-values.ts';
import { writeProperties } from './properties.ts';
import { obsidianTag } from './tags.ts';
import { fillIn, needsPageValues, type Template, usesMarks, type Variables, variablesIn } from './template.ts';

/** The renderer's ways of keeping text as text. */
export interface NoteWriters {
  toYaml(data: object): string;
  properties(metadata: Metadata): Record<string, string>;
  heading(title: string): string;
  escapeMarkdown(text: string): string;
}

export interface NoteDetails {
  template: Template;
  /** Replaces the page's own, unless blank. */
  title?: string | undefined;
  tags: string[];
  now: Date;
}

const noValues = (): Shortfall => ({
  code: 'no-page-values',
  message: say('templateNeedsPage'),
  missing: say('missingTemplateValues'),
});

export function buildNote(source: NoteSource, details: NoteDetails, writers: NoteWriters): Note {
  const { template, tags, now } = details;
  const title = oneLine(details.title ?? '') || oneLine(source.metadata.title) || say('pageUntitled');
  const metadata = { ...source.metadata, title };
  const { values } = source;
  const fromPage = variablesIn(template).filter((name) => PAGE_VARIABLE.test(name));
  const variables = (makeSafe: (text: string) => string): Variables => ({
    ...textVariables(metadata, source.query, makeSafe),
    ...dateVariables(now),
    ...Object.fromEntries(fromPage.map((name) => [name, values ? pageValue(name, values).map(makeSafe) : []])),
    tags: tags.map(makeSafe),
    content: '',
    marks: '',
  });
  const content = underTitle(source, title, writers).trimEnd();
  const plain = variables(oneLine);
  // A slash in a title must not make a folder.
  const inPaths = variables(fileName);
  const asText = (text: string): string => writers.escapeMarkdown(oneLine(text));
  const inBody = {
    ...variables(asText),
    url: markdownUrl(plain.url),
    image: markdownUrl(plain.image),
    content,
    marks: values?.marks.trimEnd() ?? '',
    eachMark: values?.eachMark.map(({ text, comment, colour }) => ({
      text: asText(text),
      comment: asText(comment),
      colour,
    })),
  };
  const body = `${fillIn(template.body, inBody).trimEnd()}\n`;
  const usual = {
    ...writers.properties(metadata),
    query: plain.query,
    created: plain.date,
    tags: tags.map(obsidianTag),
  };
  const yaml = writeProperties(usual, template.properties, plain, writers.toYaml);
  return {
    id: crypto.randomUUID().replaceAll('-', ''),
    title,
    tags,
    metadata,
    query: source.query,
    clippedAt: now.toISOString(),
    folder: folderPath(fillIn(template.folder, inPaths)),
    name: fileName(fillIn(template.fileName, inPaths).replace(/\.md\s*$/i, '')) || inPaths.title || say('pageUntitled'),
    frontMatter: template.frontMatter ? `---\n${yaml}---\n\n` : '',
    body,
    problems: [
      ...(source.problems ?? []),
      ...(body.includes(content) || (usesMarks(template) && values?.marks) ? [] : [leftOut(template)]),
      ...(!values && needsPageValues(template) ? [noValues()] : []),
    ],
  };
}

/** A clip opens with the page's title, unless the page has none or the user has dropped it. */
function underTitle({ markdown, metadata }: NoteSource, title: string, writers: NoteWriters): string {
  if (title === (oneLine(metadata.title) || say('pageUntitled'))) return markdown;
  if (!metadata.title) return `${writers.heading(title)}\n\n${markdown}`;
  const unescaped = (text: string): string => oneLine(text.replaceAll('\\', ''));
  return markdown.replace(/^# (.*)/, (line, old) =>
    unescaped(old) === unescaped(metadata.title) ? writers.heading(title) : line,
  );
}

function leftOut({ name }: Template): Shortfall {
  return {
    code: 'no-content',
    message: say('templateLeavesOut', name),
    missing: say('missingPageText'),
  };
}

/** The note as the text of a Markdown file. */
export function noteText(note: Note): string {
  return note.frontMatter + note.body;
}

/** An excerpt opens with its source, under the title, and needs no second mention. */
export function namesSource(note: Note): boolean {
  return /^(# .*\n+)?Source: [<[]?(https?|file):/.test(note.body);
}

/** An address that stays one wherever Markdown takes an address: bare, in `<>` or in a link's parentheses. */
export function markdownUrl(url: string): string {
  return url.replace(/[\s<>()[\]\\`]/g, (sign) =>
    sign === '(' ? '%28' : sign === ')' ? '%29' : encodeURIComponent(sign),
  );
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function textVariables(metadata: Metadata, query: string | undefined, makeSafe: (text: string) => string) {
  const safe = (text: string | undefined): string => makeSafe(text ?? '');
  return {
    title: safe(metadata.title),
    url: safe(metadata.url),
    domain: safe(URL.canParse(metadata.url) ? new URL(metadata.url).hostname.replace(/^www\./, '') : ''),
    site: safe(metadata.site),
    author: safe(metadata.author),
    published: safe(metadata.published?.slice(0, 10)),
    modified: safe(metadata.modified?.slice(0, 10)),
    description: safe(metadata.description),
    language: safe(metadata.language),
    image: safe(metadata.image),
    query: safe(query),
  };
}

/** In the user's time zone. */
function dateVariables(now: Date): Pick<Variables, 'date' | 'time' | 'year' | 'month' | 'day'> {
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  const [year, month, day] = [String(now.getFullYear()), twoDigits(now.getMonth() + 1), twoDigits(now.getDate())];
  const time = `${twoDigits(now.getHours())}:${twoDigits(now.getMinutes())}`;
  return { year, month, day, time, date: `${year}-${month}-${day}` };
}
