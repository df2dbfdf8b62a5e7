import * as Attribute from '../attributes.ts';
import { oneLine, visibleCharacters } from '../clean-text.ts';
import type { DomAccess } from '../dom-access.ts';
import type { Scope } from '../scope.ts';
import { isLegible } from '../sight/concealment.ts';
import { drawnMathml, drawsWordsOf, isSentence, withoutUndrawn } from './drawn-math.ts';
import { mathmlFromGlyphs } from './mathjax-glyphs.ts';

export interface Formula {
  /** Where the page has no TeX, the symbols as text until `mathml` is converted. */
  tex: string;
  mathml?: string;
  display: boolean;
}

const TEX_ANNOTATION = 'annotation[encoding*="tex" i]';
const DELIMITED = /^(?:\\\((.+)\\\)|\\\[(.+)\\\]|\$\$(.+)\$\$|\$(.+)\$|(\\begin\{.+\}))$/s;
const PROSE = /^(?!.*[\\^_=]).*?[a-z]{3} [a-z]{3}/is;
const TEX_IN_PROSE = /(\\\((?:(?!\\\().){1,2000}?\\\)|\\\[(?:(?!\\\[).){1,2000}?\\\]|\$\$.{1,2000}?\$\$)/s;
const TYPESETTER = 'script[src*="mathjax"], script[src*="MathJax"], script[src*="katex"], script[type*="mathjax"]';
const CONTROL_REFERENCE = /&#(?:0*(?:[12]?\d|3[01]|12[7-9]|1[3-5]\d)|x0*(?:1?[\da-f]|7f|[89][\da-f]));/gi;
const MATHJAX_SOURCE = /^math\/(?:tex|mml)/;

function fromTex(source: string, display: boolean): Formula | undefined {
  // A comment would swallow the rest of the formula once it is on one line.
  const tex = withoutUndrawn(oneLine(source.replace(/(?<!\\)%.*|[\u202A-\u202E\u2066-\u2069]/g, '')))
    .replace(/^\{\\(?:display|text)style (.*)\}$/, '$1')
    .trim();
  return tex ? { tex, display } : undefined;
}

/** TeX that is kept beside a drawing of it counts only if it has no words that the drawing lacks. */
function fromKeptTex(source: string | null | undefined, display: boolean, drawn: Scope): Formula | undefined {
  const formula = source ? fromTex(source, display) : undefined;
  return formula && drawsWordsOf(formula.tex, drawn) ? formula : undefined;
}

/** `drawn` is the element that shows the formula: `math` itself, or a rendering that holds it for screen readers. */
function fromMathml(math: Element, display: boolean, drawn: Scope): Formula | undefined {
  const isBlock = display || math.getAttribute('display') === 'block';
  const source = math.querySelector(TEX_ANNOTATION)?.textContent ?? math.getAttribute('alttext');
  const kept = fromKeptTex(source, isBlock, drawn);
  if (kept) return kept;
  const isDrawn = drawn.node === math;
  const formula = fromMarkup(drawnMathml(math, isDrawn ? drawn : undefined), isBlock);
  return formula.tex && (isDrawn || drawsWordsOf(formula.tex, drawn)) ? formula : undefined;
}

function fromMarkup(mathml: string, display: boolean): Formula {
  // The converter would turn a reference to a control character back into one.
  const clean = visibleCharacters(mathml.replace(CONTROL_REFERENCE, ''));
  const symbols = clean
    .replace(/<[^<>]*>/g, '')
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Math.min(code, 0x10ffff)));
  return { tex: oneLine(symbols), mathml: clean, display };
}

/** MathJax 2 keeps each formula's source in a script after its rendering. */
export function formulaInScript(script: Element): Formula | undefined {
  const type = script.getAttribute('type') ?? '';
  if (!MATHJAX_SOURCE.test(type)) return undefined;
  const source = (script.textContent ?? '').replace(/^\s*%\s*<!\[CDATA\[|%\s*\]\]>\s*$/g, '');
  // Where nothing has been drawn for it, words there are only hidden text.
  if (isSentence(source) && !/MathJax/.test(script.previousElementSibling?.getAttribute('class') ?? ''))
    return undefined;
  return type.startsWith('math/mml')
    ? fromMarkup(source, source.includes('display="block"'))
    : fromTex(source, type.includes('display'));
}

/** Whether the element only shows a formula whose source follows it. */
export function precedesFormulaScript({ element, names }: Scope): boolean {
  if (!/(?:^| )MathJax/.test(names)) return false;
  const next = element.nextElementSibling;
  return [next, next?.nextElementSibling].some((sibling) => MATHJAX_SOURCE.test(sibling?.getAttribute('type') ?? ''));
}

/** Blogs and wikis render TeX to a picture, and keep the source as its text. */
export function formulaInImage(scope: Scope, alt: string): Formula | undefined {
  const { element, names, parent } = scope;
  const inAddress = texInAddress(element.getAttribute('src') ?? '');
  const isFormula =
    alt !== '' &&
    ((/(?:^|[ -])(?:latex|tex|math|equation)(?:[ -]|$)/i.test(names) && !PROSE.test(alt)) ||
      parent?.names === 'math' ||
      parent?.parent?.names === 'math');
  if (!isFormula && !inAddress) return undefined;
  const display =
    /display/.test(names) || (parent?.parent?.tag === 'div' && parent.parent.names === 'math' && !element.nextSibling);
  return isFormula ? fromTex(alt, display) : fromKeptTex(inAddress, display, scope);
}

/** Services that draw formulas take the TeX as a parameter, or as the whole query. */
function texInAddress(address: string): string | undefined {
  const at = address.indexOf('?');
  if (at < 0 || !/tex|math|equation|formula/i.test(address)) return undefined;
  const query = address.slice(at + 1);
  const named = /(?:^|&)(?:(?:la)?tex|math|formula|equation|eq|chl)=([^&]+)/i.exec(query)?.[1];
  if (!named && !/(?:la|\b)tex\b|latex/i.test(address.slice(0, at))) return undefined;
  const written = named ? named.replaceAll('+', '%20') : query.replaceAll('&space;', '%20').replaceAll('+', '%2B');
  const tex = new URLSearchParams(`tex=${written.replaceAll('&', '%26')}`).get('tex') ?? '';
  return named || /[\\^_{]/.test(tex)
    ? tex.replace(/^(?:\\(?:dpi\{\d+\}|inline|bg[_{]\w+\}?|large)\s*)+/, '')
    : undefined;
}

export function formulaIn(scope: Scope): Formula | undefined {
  const { element, tag, names } = scope;
  if (tag === 'math') return fromMathml(element, false, scope);
  const display =
    (/display|block/i.test(names) && !/inline/i.test(names)) || element.getAttribute('display') === 'true';
  const isRendering =
    tag === 'mjx-container' || /(?:^| )(?:katex(?:-display)?|MathJax(?:_\w+)?|mwe-math-element)(?: |$)/.test(names);
  const source = Attribute.TEX_NAMES.map((name) => element.getAttribute(name)).find(Boolean);
  // A spreadsheet's cell keeps its formula under such a name too, and shows the result.
  const isTex = source && !/^\s*=/.test(source) && !element.querySelector('p, li');
  const kept =
    isTex && fromKeptTex(source.replace(/^\$+|\$+$/g, ''), display || /^(?:div|section|p|figure)$/.test(tag), scope);
  if (kept) return kept;
  if (isRendering) {
    const math = element.querySelector('math');
    if (math) return fromMathml(math, display, scope);
    const inner = fromKeptTex(element.querySelector('[data-latex]')?.getAttribute('data-latex'), display, scope);
    if (inner) return inner;
    const mathml =
      (element.querySelector('[data-mathml]') ?? element).getAttribute('data-mathml') ?? mathmlFromGlyphs(element);
    return mathml ? fromMarkup(mathml, display) : undefined;
  }
  return element.firstElementChild || !isLegible(scope, 0)
    ? undefined
    : fromDelimited(element.textContent?.trim() ?? '');
}

/** Source that the page's script has not typeset. */
function fromDelimited(source: string): Formula | undefined {
  const match = DELIMITED.exec(source);
  return match ? fromTex(match.slice(1).find(Boolean) ?? '', !match[1] && !match[4]) : undefined;
}

const typesetters = new WeakMap<DomAccess, boolean>();

/** Whether running text holds TeX that MathJax or KaTeX was meant to typeset. */
export function holdsTex(text: string, { source }: Scope): boolean {
  if (!/\\[([]|\$\$/.test(text)) return false;
  if (!typesetters.has(source)) typesetters.set(source, !!source.document.querySelector(TYPESETTER));
  return typesetters.get(source) as boolean;
}

export function splitTex(text: string): (string | Formula)[] {
  return text.split(TEX_IN_PROSE).map((part, index) => (index % 2 === 1 && fromDelimited(part)) || part);
}
