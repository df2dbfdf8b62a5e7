import { safely } from '../../../capture/unshadow.ts';

/** Numbered, hashed or generated: these differ from page to page, or from build to build. */
const GENERATED =
  /\d{2}|\d.*\d|^\d|[^\w-]|^(?:css|sc|jsx|svelte|astro|emotion|ng)-|^_|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?[A-Z]/;
/** These say how an element looks or what state it is in, and on the next page some other element has them. */
const PRESENTATIONAL =
  /\d|^.{1,2}$|^(?:is|has|no|u|d|[mp][trblxyse]?|[wh]|min|max|text|font|bg|border|rounded|shadow|flex|grid|gap|col|items|justify|align|float|pull|overflow|leading|tracking|space)-|^(?:active|open|selected|current|show|visible|hidden|first|last|odd|even|flex|grid|block|inline|relative|absolute|sticky|fixed|row|col|container|wrapper|wrap|inner|clearfix|group|border|rounded|shadow|italic|bold|left|right|center|small|large|align(?:left|right|center)|wp-block-(?:paragraph|heading|list|group))$/;
const NAMING_ATTRIBUTES = ['data-testid', 'data-component', 'itemprop', 'aria-label', 'role'];
const LANDMARKS = new Set(['aside', 'nav', 'footer', 'header', 'form', 'main', 'article', 'body']);
const MAX_NAME_CHARS = 60;
const MAX_CLASSES = 4;
const MAX_ANCESTORS = 8;

function withValue(attribute: string, value: string): string {
  return `[${attribute}="${value.replace(/["\\\n\r\f]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"]`;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** Whether an id is made of the page's address or title, as `SQL-DROPVIEW` is, and so names nothing on the next page. */
function isPagesOwn(id: string): boolean {
  const words = wordsOf(id);
  const file =
    location.pathname
      .replace(/(?:\/index)?(?:\.\w+)?\/*$/, '')
      .split('/')
      .at(-1) ?? '';
  const [inFile, inTitle] = [wordsOf(file), wordsOf(document.title)];
  return (
    (inFile.length > 0 && inFile.every((word) => words.includes(word))) || words.every((word) => inTitle.includes(word))
  );
}

/** The selectors that say what an element is, likeliest to hold on other pages first. */
function ownNames(element: Element): string[] {
  const safe = safely(element);
  const tag = CSS.escape(safe.localName);
  const isLasting = (name: string): boolean => name !== '' && name.length <= MAX_NAME_CHARS && !GENERATED.test(name);
  const classes = [...safe.classList]
    .filter((name) => isLasting(name) && !PRESENTATIONAL.test(name))
    .slice(0, MAX_CLASSES)
    .map((name) => `.${CSS.escape(name)}`);
  const attributes = NAMING_ATTRIBUTES.flatMap((name) => {
    const value = safe.getAttribute(name);
    return value && value.length <= MAX_NAME_CHARS && !/\d/.test(value) ? tag + withValue(name, value) : [];
  });
  return [
    ...(isLasting(safe.id) && !isPagesOwn(safe.id) ? [`#${CSS.escape(safe.id)}`] : []),
    ...(classes.length > 1 ? [tag + classes.join('')] : []),
    ...classes.map((name) => tag + name),
    ...attributes,
    ...(LANDMARKS.has(tag) || tag.includes('-') ? [tag] : []),
  ];
}

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (
    let each = safely(element).parentElement;
    each && ancestors.length < MAX_ANCESTORS;
    each = safely(each).parentElement
  ) {
    ancestors.push(each);
  }
  return ancestors;
}

/** Selectors that match an element by its names: alone, then inside each named ancestor. */
export function* namesOf(element: Element): Generator<string> {
  const names = ownNames(element);
  yield* names;
  for (const ancestor of names.length > 0 ? ancestorsOf(element) : []) {
    const [outer] = ownNames(ancestor);
    if (outer) yield* names.map((name) => `${outer} ${name}`);
  }
}

/** Selectors that match an element by its picture. */
export function picturesOf(element: Element): string[] {
  const { localName } = safely(element);
  const source = safely(element).querySelector('img')?.getAttribute('src');
  if (!source || source.startsWith('data:')) return [];
  const image = `img${withValue('src', source)}`;
  return [`> ${image}`, `> * > ${image}`].map((path) => `${CSS.escape(localName)}:has(${path})`);
}

/** Selectors that match an element by its place under a named ancestor. */
export function* placesOf(element: Element): Generator<string> {
  let path = '';
  let child = element;
  for (const ancestor of ancestorsOf(element)) {
    const { localName } = safely(child);
    const siblings = [...safely(ancestor).children].filter((each) => safely(each).localName === localName);
    path = ` > ${CSS.escape(localName)}${siblings.length > 1 ? `:nth-of-type(${siblings.indexOf(child) + 1})` : ''}${path}`;
    yield* ownNames(ancestor).map((name) => name + path);
    child = ancestor;
  }
}
