import type { AtRule, ChildNode, Container } from 'postcss';
import parseCss from 'postcss-safe-parser';
import parseValue from 'postcss-value-parser';
import { isSupported, mediaHolds } from './conditions.ts';
import { isRead } from './properties.ts';

export interface Declaration {
  name: string;
  value: string;
  isImportant: boolean;
}

/** A style rule, with any nesting written out in its selector. */
export class Rule {
  readonly selector: string;
  readonly layer: Layer;
  private readonly nodes: ChildNode[];
  private read: Declaration[] | undefined;

  constructor(selector: string, nodes: ChildNode[], layer: Layer) {
    this.selector = selector;
    this.nodes = nodes;
    this.layer = layer;
  }

  /** Most rules match nothing, and are never asked. */
  get declarations(): Declaration[] {
    this.read ??= declarationsIn(this.nodes);
    return this.read;
  }
}

/** Layers rank in the order in which they are first named, each after those inside it. */
export class Layer {
  rank = 0;
  private readonly inner = new Map<unknown, Layer>();

  /** A layer without a name is a new one each time. */
  open(path: string): Layer {
    let layer: Layer = this;
    for (const name of path.trim() ? path.trim().split('.', MAX_NESTING) : [Symbol()]) {
      const next = layer.inner.get(name) ?? new Layer();
      layer.inner.set(name, next);
      layer = next;
    }
    return layer;
  }

  /** Gives the next free rank. */
  assignRanks(first = 1): number {
    this.rank = first;
    for (const layer of this.inner.values()) this.rank = layer.assignRanks(this.rank);
    return this.rank + 1;
  }
}

const MAX_NESTING = 32;
/** Each level of nesting can multiply a selector's length. */
const MAX_NESTED_SELECTOR_CHARS = 20_000;
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|(.))/gis;
/** What old pages and XHTML put around a sheet. */
const WRAPPER = /^\s*(?:<!--|<!\[CDATA\[)|(?:-->|\]\]>)(?=\s*$)/g;

const unescaped = (text: string): string =>
  text.includes('\\')
    ? text.replace(
        ESCAPE,
        (_, hex?: string, sign?: string) => sign ?? String.fromCharCode(Number.parseInt(hex ?? '', 16)),
      )
    : text;

/** Without `map: false`, a comment in the sheet could have a file read from the disk. */
export const parseSheet = (text: string): Container => parseCss(text.replace(WRAPPER, ''), { map: false });

/** Those that say something that capture reads. */
export function declarationsIn(nodes: ChildNode[]): Declaration[] {
  const declarations: Declaration[] = [];
  for (const node of nodes) {
    // The parser moves the sign of a hack for Internet Explorer, as in `*display`, out of the name.
    if (node.type !== 'decl' || /[*_]$/.test(node.raws.before ?? '')) continue;
    const isCustom = node.prop.startsWith('--');
    const name = isCustom ? node.prop : unescaped(node.prop).toLowerCase();
    if (!isCustom && !isRead(name)) continue;
    // An escaped digit is the same browser's hack, which makes the value invalid.
    if (/\\(?:9|0\/?)$/.test(node.value.trim())) continue;
    declarations.push({ name, value: unescaped(node.value).trim(), isImportant: !!node.important });
  }
  return declarations;
}

export interface Import {
  address: string;
  media: string;
  layer?: string;
}

/** Nothing, if its condition is not supported. */
export function importOf({ params }: AtRule): Import | undefined {
  const [target, ...rest] = parseValue(params).nodes;
  const address = target?.type === 'function' ? target.nodes[0]?.value : target?.value;
  if (!address) return undefined;
  const found: Import = { address, media: '' };
  for (const node of rest) {
    const inner = node.type === 'function' ? parseValue.stringify(node.nodes) : '';
    if (node.value === 'layer') found.layer = inner;
    else if (node.value !== 'supports') found.media += parseValue.stringify(node);
    else if (!isSupported(inner)) return undefined;
  }
  return found;
}

/** Only those before every other rule count. */
export function importRulesOf({ nodes = [] }: Container): AtRule[] {
  const end = nodes.findIndex((node) => node.type === 'rule' || (node.type === 'atrule' && !!node.nodes));
  return (end < 0 ? nodes : nodes.slice(0, end)).filter(
    (node): node is AtRule => node.type === 'atrule' && node.name.toLowerCase() === 'import',
  );
}

function nested(selectors: string[], outer: string): string {
  const whole = selectors.map((each) => (each.includes('&') ? each : `& ${each}`)).join();
  const length = (whole.split('&').length - 1) * outer.length;
  return length > MAX_NESTED_SELECTOR_CHARS ? ':not(*)' : whole.replaceAll('&', () => `:is(${outer})`);
}

/** Where in a sheet a block stands. */
interface Place {
  layer: Layer;
  selector: string;
  depth: number;
  /** Opens an imported sheet. */
  follow(address: string): OpenSheet | undefined;
}

export interface OpenSheet extends Pick<Place, 'follow'> {
  root: Container;
}

/** The rules of a document or a shadow root that hold on a desktop screen, in their order. */
export class RuleList {
  readonly rules: Rule[] = [];
  readonly outermost = new Layer();
  /** The initial values of registered custom properties. */
  readonly initials = new Map<string, string>();

  add({ root, follow }: OpenSheet, layer = this.outermost, depth = 0): void {
    this.addBlock(root, { layer, selector: '', depth, follow }, importRulesOf(root));
  }

  private addBlock({ nodes = [] }: Container, place: Place, imports: AtRule[] = []): void {
    const { selector, layer, depth } = place;
    if (depth > MAX_NESTING) return;
    const inner = { ...place, depth: depth + 1 };
    let start = 0;
    const addDeclarations = (end: number): void => {
      if (selector && end > start) this.rules.push(new Rule(selector, nodes.slice(start, end), layer));
      start = end + 1;
    };
    nodes.forEach((node, index) => {
      if (node.type !== 'rule' && node.type !== 'atrule') return;
      addDeclarations(index);
      if (node.type === 'rule')
        this.addBlock(node, { ...inner, selector: selector ? nested(node.selectors, selector) : node.selector });
      else if (imports.includes(node)) this.addImport(node, inner);
      else this.addAtRule(node, inner);
    });
    addDeclarations(nodes.length);
  }

  private addImport(rule: AtRule, { follow, layer, depth }: Place): void {
    const wanted = importOf(rule);
    const sheet = wanted && mediaHolds(wanted.media) && follow(wanted.address);
    if (sheet) this.add(sheet, wanted.layer === undefined ? layer : layer.open(wanted.layer), depth);
  }

  private addAtRule(rule: AtRule, place: Place): void {
    const { params } = rule;
    const name = rule.name.toLowerCase();
    if (name === 'layer') {
      for (const path of params.split(',')) this.addBlock(rule, { ...place, layer: place.layer.open(path) });
    } else if (name === 'property') {
      rule.walkDecls('initial-value', ({ value }) => void this.initials.set(params.trim(), value));
    } else if (name === 'scope') {
      const [root] = parseValue(params).nodes;
      const selector = root?.type === 'function' ? parseValue.stringify(root.nodes) : place.selector;
      rule.walkRules(/:scope/, (inner) => {
        inner.selector = inner.selector.replaceAll(':scope', '&');
      });
      this.addBlock(rule, { ...place, selector });
    } else if (this.conditionHolds(name, params)) {
      this.addBlock(rule, place);
    }
  }

  private conditionHolds(name: string, params: string): boolean {
    if (name === 'supports') return isSupported(params);
    // Nothing is laid out, so a container is taken to be as wide as the screen.
    if (name === 'container')
      return mediaHolds(params.replace(/^(?!not\b)[\w-]+\s/, '').replaceAll('inline-size', 'width'));
    return name === 'media' && mediaHolds(params);
  }
}
