import { compile, type Options } from 'css-select';
import { isTraversal, type Selector, SelectorType } from 'css-what';
import nthCheck from 'nth-check';
import { pastLimit } from '../past-limit.ts';
import { adapter, childrenOf } from '../query.ts';

export type Test = (element: Element) => boolean;

/** An element's number among its siblings, from 1, and how many of them there are in all (`*`) and by tag. */
interface Place {
  child: number;
  ofType: number;
  counts: Map<string, number>;
}

/** Rules times elements has no bound of its own. The largest real pages take a few million. */
const MAX_STEPS = 100_000_000;

/** States that a page at rest is not in. */
const NEVER =
  `active active-view-transition autofill focus focus-visible focus-within fullscreen hover in-range indeterminate
  invalid modal out-of-range picture-in-picture popover-open target user-invalid user-valid valid visited -webkit-autofill
  -webkit-full-screen host host-context state default`.split(/\s+/);
const ALIASES: Record<string, string> = {
  // The page's scripts would define its elements.
  defined: '*',
  open: '[open]',
  'placeholder-shown': '[placeholder]:not([value])',
  '-webkit-any-link': ':any-link',
};
const STANDARD =
  `any-link checked dir disabled empty enabled first-child first-of-type has is lang last-child last-of-type link
  not nth-child nth-last-child nth-last-of-type nth-of-type only-child only-of-type optional read-only read-write required root
  scope where`.split(/\s+/);
const KNOWN = new Set([...NEVER, ...Object.keys(ALIASES), ...STANDARD]);
const NOTHING: Selector = {
  type: SelectorType.Pseudo,
  name: 'not',
  data: [[{ type: SelectorType.Universal, namespace: null }]],
};

/** A browser drops a whole rule for one selector that it does not know. */
export const isKnown = (token: Selector): boolean =>
  token.type === 'pseudo' ? KNOWN.has(token.name) : token.type !== 'pseudo-element' || !/^-(?!webkit)/.test(token.name);

/** Tests selectors on one document, which must not change meanwhile. */
export class Matcher {
  private steps = 0;
  private readonly children = new Map<Node, Node[]>();
  private readonly places = new Map<Element, Place>();
  private readonly formulas = new Map<string, (index: number) => boolean>();
  /** For each `~`, whether an element comes after one that matches what stands before the sign. */
  private readonly followers: Test[] = [];
  private readonly options: Options<Node, Element>;

  constructor(isQuirky: boolean) {
    const step = <Value>(value: Value): Value => {
      if (++this.steps > MAX_STEPS) throw pastLimit(MAX_STEPS, 'comparisons of a style rule with an element');
      return value;
    };
    this.options = {
      quirksMode: isQuirky,
      adapter: {
        ...adapter,
        isTag: (node): node is Element => step(node.nodeType === 1),
        getAttributeValue: (element, name) => step(element.getAttribute(name) ?? undefined),
        hasAttrib: (element, name) => step(element.hasAttribute(name)),
        getName: (element) => step(element.localName.toLowerCase()),
        getChildren: (node) => this.childrenOf(node),
        getSiblings: (node) => (node.parentNode ? this.childrenOf(node.parentNode) : [node]),
      },
      pseudos: {
        ...ALIASES,
        dir: (element, value) => (element.closest('[dir]')?.getAttribute('dir') ?? 'ltr') === value,
        follows: (element, value) => !!this.followers[Number(value)]?.(element),
        place: (element, value) => this.isInPlace(element, value ?? ''),
      },
    };
  }

  compile(selector: Selector[]): Test {
    try {
      return compile<Node, Element>([this.prepared(selector)], this.options);
    } catch {
      return () => false;
    }
  }

  /** A copy, since compiling changes it. The library's `~` and `:nth-child` go over the rows anew for each row of a table. */
  private prepared(selector: Selector[]): Selector[] {
    const at = selector.findLastIndex(({ type }) => type === 'sibling');
    if (at > 0 && !isTraversal(selector[0] as Selector)) {
      const data = String(this.followers.push(this.following(this.compile(selector.slice(0, at)))) - 1);
      return [{ type: SelectorType.Pseudo, name: 'follows', data }, ...this.prepared(selector.slice(at + 1))];
    }
    return selector.map((token) => {
      if (token.type !== 'pseudo') return { ...token };
      const { name, data } = token;
      if (NEVER.includes(name) || !KNOWN.has(name)) return structuredClone(NOTHING);
      if (Array.isArray(data)) return { ...token, data: data.map((inner) => this.prepared(inner)) };
      if (!name.startsWith('nth-') || !data || /\sof\s/.test(data)) return token;
      if (!this.formulas.has(`${name} ${data}`)) this.formulas.set(`${name} ${data}`, nthCheck(data));
      return { ...token, name: 'place', data: `${name} ${data}` };
    });
  }

  private following(test: Test): Test {
    const firstMatches = new Map<Node, Element | undefined>();
    return (element) => {
      const parent = element.parentNode as Node;
      if (!firstMatches.has(parent))
        firstMatches.set(
          parent,
          (this.childrenOf(parent) as Element[]).find((node) => node.nodeType === 1 && test(node)),
        );
      const first = firstMatches.get(parent);
      return !!first && this.placeOf(first).child < this.placeOf(element).child;
    };
  }

  private childrenOf(node: Node): Node[] {
    let children = this.children.get(node);
    if (!children) {
      children = childrenOf(node);
      this.children.set(node, children);
    }
    return children;
  }

  private placeOf(element: Element): Place {
    if (!this.places.has(element)) {
      const counts = new Map<string, number>();
      const count = (name: string): number => counts.set(name, (counts.get(name) ?? 0) + 1).get(name) as number;
      for (const node of this.childrenOf(element.parentNode as Node) as Element[])
        if (node.nodeType === 1) this.places.set(node, { child: count('*'), ofType: count(node.localName), counts });
    }
    return this.places.get(element) as Place;
  }

  private isInPlace(element: Element, formula: string): boolean {
    const place = this.placeOf(element);
    const [name, number] = formula.includes('of-type') ? [element.localName, place.ofType] : ['*', place.child];
    const index = formula.startsWith('nth-last') ? (place.counts.get(name) as number) - number : number - 1;
    return !!this.formulas.get(formula)?.(index);
  }
}
