import Mustache, { type TemplateSpans } from 'mustache';
import { say } from '../../page/say.ts';
import { PAGE_VARIABLE } from './page-values.ts';

/** Each field but `name` and `frontMatter` is a Mustache template. */
export interface Template {
  name: string;
  fileName: string;
  folder: string;
  frontMatter: boolean;
  /** Further front matter: one `name: value` a line. */
  properties: string;
  body: string;
}

export const DEFAULT_TEMPLATE: Template = {
  name: 'Default',
  fileName: '{{title}}',
  folder: 'Clippings',
  frontMatter: true,
  properties: '',
  body: '{{content}}',
};

export const VARIABLES = [
  'content',
  'marks',
  'title',
  'url',
  'domain',
  'site',
  'author',
  'published',
  'modified',
  'description',
  'language',
  'image',
  'query',
  'tags',
  'date',
  'time',
  'year',
  'month',
  'day',
] as const;

export type Variables = Record<Exclude<(typeof VARIABLES)[number], 'tags'>, string> & { tags: string[] };

/** Only the body can hold Markdown. */
const BODY_VARIABLES = ['content', 'marks', 'eachMark'];
/** Inside `{{#eachMark}}`. */
const MARK_VARIABLES = ['text', 'comment', 'colour'];

export type TemplateField = 'fileName' | 'folder' | 'properties' | 'body';

const PROPERTY_LINE = /^([^:{}]+):(.*)$/s;

/** Values arrive already made safe for where they go, so nothing is escaped here. */
export function fillIn(template: string, variables: Variables): string {
  // Mustache would take the dots in a page's variable for a path of its own.
  const undotted = (name: string): string => name.replaceAll('.', '\0');
  const view = Object.fromEntries(Object.entries(variables).map(([name, value]) => [undotted(name), value]));
  const write = (value: unknown): string => (Array.isArray(value) ? value.join(', ') : String(value));
  const tags = /\{\{[{&#^/\s]*(?:meta|schema):[^}]*\}\}/g;
  return Mustache.render(
    template.replace(tags, undotted),
    view,
    {},
    { escape: (value) => (value === variables.tags ? String(value) : write(value)) },
  );
}

/** The variables that a template's fields name. */
export function variablesIn({ fileName, folder, frontMatter, properties, body }: Template): string[] {
  const values = frontMatter ? propertyTemplates(properties).map(([, value]) => value) : [];
  return [fileName, folder, body, ...values].flatMap((text) => namesIn(Mustache.parse(text), []));
}

export const usesMarks = (template: Template): boolean =>
  variablesIn(template).some((name) => name === 'marks' || name === 'eachMark');

export function needsPageValues(template: Template): boolean {
  return usesMarks(template) || variablesIn(template).some((name) => PAGE_VARIABLE.test(name));
}

/** The `properties` field as names with their templates. */
export function propertyTemplates(properties: string): [name: string, template: string][] {
  return propertyLines(properties).map((line) => {
    const [, name = '', value = ''] = PROPERTY_LINE.exec(line) ?? [];
    return [name.trim(), value.replace(/^[^\S\n]+/, '')];
  });
}

/** What is wrong with one field of a template, if anything. */
export function templateFault(field: TemplateField, text: string): string | undefined {
  if (field === 'properties') {
    const malformed = propertyLines(text).find((line) => !PROPERTY_LINE.test(line));
    if (malformed) return say('templateBadProperty', malformed);
    return propertyTemplates(text)
      .map(([, value]) => syntaxFault(value, field))
      .find(Boolean);
  }
  if (field === 'body' && !text.trim()) return say('templateEmptyBody');
  if (field === 'body' && /^\s*--- *\r?\n[\w -]+:/.test(text)) {
    return say('templateFrontMatterInBody');
  }
  return syntaxFault(text, field);
}

/** One for each property. The items of a list stay with the bare name above them. */
function propertyLines(text: string): string[] {
  const lines = text.trim().replace(/\s*\n\s*/g, '\n');
  return lines.match(/[^:\n]+:(\n- [^\n]*)+|[^\n]+/g) ?? [];
}

function syntaxFault(text: string, field: TemplateField): string | undefined {
  let spans: TemplateSpans;
  try {
    spans = Mustache.parse(text);
  } catch (error) {
    return say('templateBadSyntax', (error as Error).message);
  }
  const names = namesIn(spans, []);
  const unknown = names.find((name) => ![...VARIABLES, ...BODY_VARIABLES].includes(name) && !PAGE_VARIABLE.test(name));
  if (unknown !== undefined) return say('templateUnknownVariable', `{{${unknown}}}`);
  const misplaced = field !== 'body' && names.find((name) => BODY_VARIABLES.includes(name));
  return misplaced ? say('templateMisplacedVariable', `{{${misplaced}}}`) : undefined;
}

/** `local` are the names that the sections around these spans give. */
function namesIn(spans: TemplateSpans, local: string[]): string[] {
  return spans.flatMap(([type, name, , , children]) => {
    if (type === 'text' || type === '!' || type === '=' || local.includes(name)) return [];
    if (type === '>') return [`>${name}`];
    const given = type !== '#' ? [] : name === 'eachMark' ? MARK_VARIABLES : ['.'];
    return Array.isArray(children) ? [name, ...namesIn(children, [...local, ...given])] : [name];
  });
}
