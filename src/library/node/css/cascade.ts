import type { Cascade, FlatRule } from '../../../capture/sight/cascade.ts';
import type { Problem } from '../../../page/problem.ts';
import { withoutPasswords } from '../address.ts';
import { elementsIn } from '../tree.ts';
import { isPainted, mayLieOverArt } from './art.ts';
import { type Computed, computeStyle, type FullStyle, initialStyle } from './computed-style.ts';
import { rectInDrawing } from './drawing.ts';
import { hintsOf } from './hints.ts';
import { Matcher, type Test } from './matcher.ts';
import type { PageSheets } from './page-sheets.ts';
import { firstLineage, type Lineage, type Match, namesIn, RuleIndex, type Subject, selectorsIn } from './rule-index.ts';
import { type Declaration, declarationsIn, parseSheet, type Rule } from './sheet.ts';

const MAX_ADDRESS_CHARS = 100;
/** What a page that asks for the dark scheme alone starts from. */
const DARK_CANVAS: Declaration[] = [
  { name: 'color', value: 'white', isImportant: false },
  { name: 'background-color', value: '#121212', isImportant: false },
];

const NO_MATCHES: Match[] = [];

export const ownsSheet = ({ localName }: Element): boolean => localName === 'style' || localName === 'link';

/** In rising order of precedence. Importance turns the order of layers round. */
function inOrder(hints: Declaration[], groups: Match[][], inline: Declaration[]): Declaration[] {
  const pass = (isImportant: boolean): Declaration[] => {
    const compare = (a: Match, b: Match): number =>
      (a.rule.layer.rank - b.rule.layer.rank) * (isImportant ? -1 : 1) ||
      a.specificity - b.specificity ||
      a.order - b.order;
    const ofRules = (isImportant ? groups.toReversed() : groups).flatMap((matches) =>
      matches.toSorted(compare).flatMap(({ rule }) => rule.declarations),
    );
    return [...ofRules, ...inline].filter((declaration) => declaration.isImportant === isImportant);
  };
  return [...hints, ...pass(false), ...pass(true)];
}

function flatRule({ selector, declarations }: Rule): FlatRule {
  const read = (wanted: string): string => declarations.findLast(({ name }) => name === wanted)?.value ?? '';
  const style = {
    content: read('content'),
    display: read('display'),
    height: read('height'),
    maxHeight: read('max-height'),
    opacity: read('opacity'),
    visibility: read('visibility'),
  };
  return { selectorText: selector, style };
}

/** The styles of a document as it is now, each worked out when first asked for. */
export class DocumentCascade implements Cascade {
  readonly isWhole: boolean;
  readonly isSaved: boolean;
  readonly problems: Problem[] = [];
  private readonly matcher: Matcher;
  private readonly rules: Rule[][] = [];
  private readonly ofDocument: RuleIndex;
  /** The rules of shadow roots, by their hosts and by the elements in them. */
  private readonly ofHost = new Map<Element, RuleIndex>();
  private readonly ofShadowed = new Map<Element, RuleIndex>();
  private readonly known = new Map<Element, Computed>();
  private readonly lineages = new Map<Element, Lineage>();
  private readonly tests = new Map<string, Test[]>();
  private readonly initial: Computed;
  private readonly document: Document;

  constructor(document: Document, sheets: PageSheets, isSaved: boolean) {
    this.document = document;
    this.isSaved = isSaved;
    this.matcher = new Matcher(document.compatMode === 'BackCompat');
    const missing = new Map<string, string>();
    const registered = new Map<string, string>();
    const hosts: Element[] = [];
    let order = 0;
    const indexOf = (root: Node, host?: Element): RuleIndex => {
      const elements = elementsIn(root);
      const { rules, initials } = sheets.rulesOf(elements.filter(ownsSheet), (address, cause) =>
        missing.set(address, cause),
      );
      const present = namesIn(rules.length > 0 ? elements : []);
      const index = new RuleIndex(rules, present, this.matcher, () => order++, host);
      this.rules.push(rules);
      for (const [name, value] of initials) registered.set(name, value);
      for (const element of elements) {
        if (element.shadowRoot) hosts.push(element);
        if (host) this.ofShadowed.set(element, index);
      }
      return index;
    };
    this.ofDocument = indexOf(document);
    for (const host of hosts) {
      this.ofHost.set(host, indexOf(host.shadowRoot as Node, host));
    }
    this.initial = initialStyle(registered);
    this.isWhole = missing.size === 0;
    for (const [address, cause] of [...missing].slice(0, 1)) {
      const name = withoutPasswords(address).slice(0, MAX_ADDRESS_CHARS);
      const which = missing.size > 1 ? `${missing.size} style sheets were` : 'A style sheet was';
      const message = `${which} not loaded, so text that the page hides may be in the copy. ${name}: ${cause}`;
      this.problems.push({ code: 'missing-style-sheet', message });
    }
  }

  styleOf(element: Element): FullStyle {
    return this.computedOf(element).style;
  }

  /** The element that it inherits from. */
  parentOf(element: Element): Element | undefined {
    const parent = (this.ofHost.size > 0 && element.assignedSlot) || element.parentNode;
    return parent?.nodeType === 1 ? (parent as Element) : (parent as ShadowRoot | null)?.host;
  }

  /** The styles of its `::before` and `::after`, if they are drawn. */
  partsOf(element: Element): FullStyle[] {
    return (['before', 'after'] as const).flatMap((part) => this.partOf(element, part) ?? []);
  }

  contentOf(element: Element, part: 'before' | 'after'): string {
    return this.partOf(element, part)?.content.replace(/^'(.*)'$/s, '"$1"') ?? '';
  }

  stateRules(): FlatRule[] {
    return this.rules
      .flat()
      .filter(({ selector }) => selector.includes(':'))
      .map(flatRule);
  }

  matches(element: Element, selector: string): boolean {
    const tests = this.tests.get(selector) ?? selectorsIn(selector).map((each) => this.matcher.compile(each));
    this.tests.set(selector, tests);
    return tests.some((test) => test(element));
  }

  isDecorated(element: Element): boolean {
    return isPainted(this.styleOf(element)) || this.partsOf(element).length > 0;
  }

  mayLieOverArt(element: Element): boolean {
    return mayLieOverArt(element, this);
  }

  rectInDrawing(element: Element): DOMRect | undefined {
    return rectInDrawing(element, (each) => this.styleOf(each));
  }

  private partOf(element: Element, part: 'before' | 'after'): FullStyle | undefined {
    const { style } = this.derive(this.computedOf(element), [], [this.matchesOf(element, part)], '');
    return /^(?:none|normal|)$/.test(style.content) || style.display === 'none' ? undefined : style;
  }

  /** From the outside in, so that no depth overflows the call stack. */
  private computedOf(element: Element): Computed {
    const own = this.known.get(element);
    if (own) return own;
    const unknown: Element[] = [];
    let computed: Computed | undefined;
    for (let each: Element | undefined = element; each && !computed; each = this.parentOf(each)) {
      computed = this.known.get(each);
      if (!computed) unknown.push(each);
    }
    computed ??= this.initial;
    for (const each of unknown.reverse()) {
      computed = this.compute(each, computed);
      this.known.set(each, computed);
    }
    return computed;
  }

  private indexOf(element: Element): RuleIndex {
    return (this.ofShadowed.size > 0 && this.ofShadowed.get(element)) || this.ofDocument;
  }

  private lineageAbove(element: Element): Lineage {
    const parent = element.parentElement;
    // An ancestor that has not been matched yet may have any name.
    return parent ? (this.lineages.get(parent) ?? firstLineage(-1)) : firstLineage();
  }

  private ownMatchesOf(element: Element): Match[] {
    const index = this.indexOf(element);
    if (!index.styles('')) return NO_MATCHES;
    const lineage = index.lineageOf(element, this.lineageAbove(element));
    if (element.firstChild) this.lineages.set(element, lineage);
    return index.matches(element, lineage);
  }

  private matchesOf(element: Element, subject: Subject, index = this.indexOf(element)): Match[] {
    if (!index.styles(subject)) return [];
    return index.matches(element, index.newLineage(element, this.lineageAbove(element).bits, subject));
  }

  private compute(element: Element, parent: Computed): Computed {
    const groups = [this.ownMatchesOf(element)];
    const around = this.ofHost.size > 0 && element.assignedSlot && this.ofShadowed.get(element.assignedSlot);
    const own = this.ofHost.size > 0 && this.ofHost.get(element);
    if (around) groups.unshift(this.matchesOf(element, 'slotted', around));
    if (own) groups.unshift(this.matchesOf(element, 'host', own));
    const inline = element.getAttribute('style') ?? '';
    const computed = this.derive(parent, hintsOf(element), groups, inline);
    return parent === this.initial && this.isDark(computed.style)
      ? this.derive(parent, DARK_CANVAS, groups, inline)
      : computed;
  }

  private isDark({ colorScheme }: FullStyle): boolean {
    const schemes =
      colorScheme || this.document.head?.querySelector('meta[name="color-scheme"]')?.getAttribute('content');
    return !!schemes?.includes('dark') && !schemes.includes('light');
  }

  private derive(parent: Computed, hints: Declaration[], groups: Match[][], inline: string): Computed {
    // Most elements have only the matches of their lineage, whose list is shared.
    const shared = groups.length === 1 && hints.length === 0 && !inline ? groups[0] : undefined;
    const same = shared && parent.inner.get(shared);
    if (same) return same;
    let key = '';
    for (const matches of groups) for (const { order } of matches) key += `${order} `;
    for (const { name, value } of hints) key += `${name}:${value.length}:${value}`;
    if (inline) key += `;${inline}`;
    let computed = parent.inner.get(key);
    if (!computed) {
      const declarations = inOrder(hints, groups, inline ? declarationsIn(parseSheet(inline).nodes ?? []) : []);
      computed = computeStyle(declarations, parent, parent === this.initial);
      parent.inner.set(key, computed);
    }
    if (shared) parent.inner.set(shared, computed);
    return computed;
  }
}
