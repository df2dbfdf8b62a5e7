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
  /** Whether it asks only for the tags and names of an element and its ancestors. */
  isByLineage: boolean;
  test: Test | undefined;
}

const [ID, CLASS, TAG] = [1 << 20, 1 << 10, 1];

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

const isOfLineage = (token: Selector): boolean =>
  /^(?:tag|universal|child|descendant)$/.test(token.type) || !!nameOf(token);

/** What elements share that have the same tag and names, as do all their ancestors. Most rules ask for no more. */
export interface Lineage {
  /** The bits of those tags and names. */
  bits: number;
  matched: Match[];
  /** The selectors that must be tried on each element. */
  open: Entry[];
  /** The lineages of children, by tag and then by names. */
  inner: Map<string, Map<string, Lineage>> | undefined;
}

/** What stands above a root. With `bits` of -1, it stands for ancestors that may have any name. */
export const firstLineage = (bits = 0): Lineage => ({ bits, matched: [], open: [], inner: undefined });

/** The rules of a document or a shadow root, filed so that an element is tested against few. */
export class RuleIndex {
  private readonly entries = new Map<Subject, Map<string, Entry[]>>();
  /** The ids that selectors name. No other sets an element apart. */
  private readonly ids = new Set<string>();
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
        for (const name of selector.map(nameOf)) if (name?.startsWith('#')) this.ids.add(name);
        const byKey = this.entries.get(subject) ?? new Map<string, Entry[]>();
        const key = keyOf(selector);
        const filed = byKey.get(key) ?? [];
        filed.push({
          rule,
          selector,
          specificity: specificityOf(whole),
          order: nextOrder(),
          ancestry: ancestryOf(selector),
          isByLineage: selector.every(isOfLineage),
          test: undefined,
        });
        this.entries.set(subject, byKey.set(key, filed));
      }
    }
  }

  styles(subject: Subject): boolean {
    return this.entries.has(subject);
  }

  /** The lineage of a child of `outer`, worked out for the first such child. */
  lineageOf(element: Element, outer: Lineage): Lineage {
    const tag = element.localName;
    const id = this.ids.size > 0 ? element.getAttribute('id') : null;
    const classes = element.getAttribute('class') ?? '';
    const names = id && this.ids.has(`#${id.toLowerCase()}`) ? `${classes}\0${id}` : classes;
    outer.inner ??= new Map();
    let byNames = outer.inner.get(tag);
    if (!byNames) {
      byNames = new Map();
      outer.inner.set(tag, byNames);
    }
    let lineage = byNames.get(names);
    if (!lineage) {
      lineage = this.newLineage(element, outer.bits, '');
      byNames.set(names, lineage);
    }
    return lineage;
  }

  /** `ancestry` has the bits of the element's ancestors. */
  newLineage(element: Element, ancestry: number, subject: Subject): Lineage {
    const lineage = firstLineage(ancestry);
    const id = element.getAttribute('id');
    const keys = [...classesIn(element.getAttribute('class') ?? ''), element.localName.toLowerCase(), '*'];
    for (const key of id ? [...keys, `#${id.toLowerCase()}`] : keys) {
      lineage.bits |= bitOf(key);
      for (const entry of this.entries.get(subject)?.get(key) ?? []) {
        if (entry.ancestry & ~ancestry) continue;
        if (!entry.isByLineage) lineage.open.push(entry);
        else if (this.holds(entry, element)) lineage.matched.push(entry);
      }
    }
    return lineage;
  }

  /** It gives the lineage's own list if nothing more matches. */
  matches(element: Element, { matched, open }: Lineage): Match[] {
    let found = matched;
    for (let at = 0; at < open.length; at++) {
      const entry = open[at] as Entry;
      if (!this.holds(entry, element)) continue;
      if (found === matched) found = [...matched];
      found.push(entry);
    }
    return found;
  }

  private holds(entry: Entry, element: Element): boolean {
    entry.test ??= this.matcher.compile(entry.selector);
    return entry.test(element);
  }
}
