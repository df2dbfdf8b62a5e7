import { isTraversal, parse, type Selector } from 'css-what';
import { isKnown, type Matcher, type Test } from './matcher.ts';
import type { Rule } from './sheet.ts';

/** What a selector styles: an element, a box drawn with it, a shadow root's host, or what is slotted into it. */
export type Subject = '' | 'before' | 'after' | 'host' | 'slotted';

export interface Match {
  rule: Rule;
  specificity: number;
  /** Its place among all the document's selectors. */
  order: number;
}

interface Entry extends Match {
  selector: Selector[];
  ancestry: number;
  test: Test | undefined;
}

const [ID, CLASS, TAG] = [1 << 20, 1 << 10, 1];

const ALWAYS: Test = () => true;

export function selectorsIn(list: string): Selector[][] {
  try {
    const selectors = parse(list);
    return selectors.every((selector) => selector.every(isKnown)) ? selectors : [];
  } catch {
    return [];
  }
}

/** `#id` or `.class`, as opposed to the same written as an attribute. */
function nameOf(token: Selector): string | undefined {
  if (token.type !== 'attribute' || token.ignoreCase !== 'quirks') return undefined;
  return (token.name === 'id' ? '#' : '.') + token.value.toLowerCase();
}

function specificityOf(selector: Selector[]): number {
  let sum = 0;
  for (const token of selector) {
    if (token.type === 'tag' || token.type === 'pseudo-element') sum += TAG;
    else if (token.type === 'attribute') sum += nameOf(token)?.startsWith('#') ? ID : CLASS;
    else if (token.type === 'pseudo' && token.name !== 'where')
      sum += Array.isArray(token.data) ? Math.max(...token.data.map(specificityOf)) : CLASS;
  }
  return sum;
}

/** The classes in a class attribute, as a selector writes them. */
const classesIn = (attribute: string): string[] =>
  attribute
    .toLowerCase()
    .match(/[^ \t\n\r\f]+/g)
    ?.map((name) => `.${name}`) ?? [];

/** Every id and class that `elements` have, as a selector writes them. */
export function namesIn(elements: readonly Element[]): Set<string> {
  const names = new Set<string>();
  const attributes = new Set<string>();
  for (const element of elements) {
    const id = element.getAttribute('id');
    if (id) names.add(`#${id.toLowerCase()}`);
    attributes.add(element.getAttribute('class') ?? '');
  }
  for (const attribute of attributes) for (const name of classesIn(attribute)) names.add(name);
  return names;
}

/** Splits off what a selector styles. Nothing, for a part that holds none of the page's text. */
function subjectOf(selector: Selector[]): [Subject, Selector[]] | undefined {
  const last = selector.at(-1);
  const inner = (data: unknown): Selector[] => (Array.isArray(data) ? data : selectorsIn(String(data ?? '*')))[0] ?? [];
  if (last?.type === 'pseudo' && last.name === 'host' && selector.length === 1) return ['host', inner(last.data)];
  if (last?.type !== 'pseudo-element') return ['', selector];
  if (last.name === 'slotted') return ['slotted', inner(last.data)];
  if (last.name !== 'before' && last.name !== 'after') return undefined;
  const rest = selector.slice(0, -1);
  const end = rest.at(-1);
  return [last.name, end && !isTraversal(end) ? rest : [...rest, ...inner('*')]];
}

/** In a shadow root, `:host > p` is a `p` with no parent there, and `:host p` is any. */
function withoutHost(selector: Selector[], host: Element | undefined, matcher: Matcher): Selector[] {
  const [first, combinator, ...rest] = selector;
  if (!host || first?.type !== 'pseudo' || first.name !== 'host' || !combinator || !isTraversal(combinator))
    return selector;
  const condition = subjectOf([first])?.[1] ?? [];
  if (!matcher.compile(condition)(host)) return selector;
  return combinator.type === 'child' ? [...(parse(':not(* > *)')[0] as Selector[]), ...rest] : rest;
}

/** Something that an element must have for the selector to match it. */
function keyOf(selector: Selector[]): string {
  const compound = selector.slice(selector.findLastIndex(isTraversal) + 1);
  const tag = compound.find((token) => token.type === 'tag')?.name.toLowerCase();
  return compound.map(nameOf).findLast(Boolean) ?? tag ?? '*';
}

/** Spares the parser most of a site's selectors: plain lists in which each names something that the page lacks. */
function isForOtherPages(list: string, present: Set<string>): boolean {
  if (/[([\\/\u0080-\uffff]/.test(list)) return false;
  const lacksName = (selector: string): boolean => !!selector.match(/[.#][\w-]+/g)?.some((name) => !present.has(name));
  return list.toLowerCase().split(',').every(lacksName);
}

/** One bit of thirty, for telling quickly that no ancestor has a name. */
function bitOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (hash * 31 + key.charCodeAt(index)) % 65_521;
  return 1 << (hash % 30);
}

/** The bits of what the selector asks of ancestors. */
function ancestryOf(selector: Selector[]): number {
  let bits = 0;
  let isAncestor = false;
  for (const token of selector.toReversed()) {
    if (isTraversal(token)) isAncestor = token.type === 'descendant' || token.type === 'child';
    const key = isAncestor && (token.type === 'tag' ? token.name.toLowerCase() : nameOf(token));
    if (key) bits |= bitOf(key);
  }
  return bits;
}

/** What elements with the same tag and classes share. */
export interface Kind {
  /** The bits of its tag and names. */
  bits: number;
  /** The selectors that may match it. */
  entries: Entry[];
}

/** The rules of a document or a shadow root, filed so that an element is tested against few. */
export class RuleIndex {
  private readonly entries = new Map<Subject, Map<string, Entry[]>>();
  /** By subject and tag, and then by class attribute. */
  private readonly kinds = new Map<string, Map<string, Kind>>();
  private readonly matcher: Matcher;

  /** `present` holds every id and class in the tree. Most of a site's rules are for its other pages. */
  constructor(rules: Rule[], present: Set<string>, matcher: Matcher, nextOrder: () => number, host?: Element) {
    this.matcher = matcher;
    const isPossible = (token: Selector): boolean => {
      const name = nameOf(token);
      return !name || present.has(name);
    };
    for (const rule of rules) {
      if (isForOtherPages(rule.selector, present) || rule.declarations.length === 0) continue;
      for (const whole of selectorsIn(rule.selector)) {
        const [subject, selector] = (whole.every(isPossible) && subjectOf(withoutHost(whole, host, matcher))) || [];
        if (subject === undefined || !selector) continue;
        const byKey = this.entries.get(subject) ?? new Map<string, Entry[]>();
        const key = keyOf(selector);
        const filed = byKey.get(key) ?? [];
        filed.push({
          rule,
          selector,
          specificity: specificityOf(whole),
          order: nextOrder(),
          ancestry: ancestryOf(selector),
          // A tag's name is all that such a selector asks for, and it is filed under that.
          test: selector.length === 1 && selector[0]?.type === 'tag' ? ALWAYS : undefined,
        });
        this.entries.set(subject, byKey.set(key, filed));
      }
    }
  }

  styles(subject: Subject): boolean {
    return this.entries.has(subject);
  }

  kindOf(element: Element, subject: Subject): Kind {
    const tag = element.localName;
    const classes = element.getAttribute('class') ?? '';
    const group = subject ? `${subject} ${tag}` : tag;
    let byClasses = this.kinds.get(group);
    if (!byClasses) {
      byClasses = new Map();
      this.kinds.set(group, byClasses);
    }
    let kind = byClasses.get(classes);
    if (!kind) {
      kind = this.withKeys({ bits: 0, entries: [] }, [...classesIn(classes), tag.toLowerCase(), '*'], subject);
      byClasses.set(classes, kind);
    }
    const id = element.getAttribute('id');
    return id ? this.withKeys(kind, [`#${id.toLowerCase()}`], subject) : kind;
  }

  /** `ancestry` has the bits of the element's ancestors. */
  matches(element: Element, { entries }: Kind, ancestry: number): Match[] {
    const found: Match[] = [];
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as Entry;
      if (entry.ancestry & ~ancestry) continue;
      entry.test ??= this.matcher.compile(entry.selector);
      if (entry.test(element)) found.push(entry);
    }
    return found;
  }

  private withKeys({ bits, entries }: Kind, keys: string[], subject: Subject): Kind {
    const kind = { bits, entries };
    for (const key of keys) {
      const filed = this.entries.get(subject)?.get(key);
      kind.bits |= bitOf(key);
      if (filed) kind.entries = kind.entries.concat(filed);
    }
    return kind;
  }
}
