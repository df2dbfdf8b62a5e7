import { oneLine } from '../clean-text.ts';
import type { Scope } from '../scope.ts';
import type { Source } from '../source.ts';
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
const MATHJAX_SOURCE = /^math\/(?:tex|mml)/;

function fromTex(source: string, display: boolean): Formula | undefined {
  // A comment would swallow the rest of the formula once it is on one line.
  const tex = oneLine(source.replace(/(?<!\\)%.*/g, ''))
    .replace(/^\{\\(?:display|text)style (.*)\}$/, '$1')
    .trim();
  return tex ? { tex, display } : undefined;
}

function fromMathml(math: Element, display: boolean): Formula | undefined {
  const isBlock = display || math.getAttribute('display') === 'block';
  const tex = math.querySelector(TEX_ANNOTATION)?.textContent ?? math.getAttribute('alttext');
  return tex ? fromTex(tex, isBlock) : { tex: oneLine(math.textContent), mathml: math.outerHTML, display: isBlock };
}

function fromMarkup(mathml: string, display: boolean): Formula {
  return { tex: oneLine(mathml.replace(/<[^<>]*>/g, '')), mathml, display };
}

/** MathJax 2 keeps each formula's source in a script after its rendering. */
export function formulaInScript(script: Element): Formula | undefined {
  const type = script.getAttribute('type') ?? '';
  if (!MATHJAX_SOURCE.test(type)) return undefined;
  const source = (script.textContent ?? '').replace(/^\s*%\s*<!\[CDATA\[|%\s*\]\]>\s*$/g, '');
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
export function formulaInImage({ element, names, parent }: Scope, alt: string): Formula | undefined {
  const isFormula =
    (/(?:^|[ -])(?:latex|tex|math|equation)(?:[ -]|$)/i.test(names) && !PROSE.test(alt)) ||
    parent?.names === 'math' ||
    parent?.parent?.names === 'math';
  return isFormula
    ? fromTex(
        alt,
        /display/.test(names) ||
          (parent?.parent?.tag === 'div' && parent.parent.names === 'math' && !element.nextSibling),
      )
    : undefined;
}

export function formulaIn({ element, tag, names }: Scope): Formula | undefined {
  if (tag === 'math') return fromMathml(element, false);
  const display =
    (/display|block/i.test(names) && !/inline/i.test(names)) || element.getAttribute('display') === 'true';
  const isRendering =
    tag === 'mjx-container' || /(?:^| )(?:katex(?:-display)?|MathJax(?:_\w+)?|mwe-math-element)(?: |$)/.test(names);
  const source = ['data-latex', 'data-tex', 'data-math'].map((name) => element.getAttribute(name)).find(Boolean);
  if (source) return fromTex(source, display || tag === 'div');
  if (isRendering) {
    const math = element.querySelector('math');
    if (math) return fromMathml(math, display);
    const tex = element.querySelector('[data-latex]')?.getAttribute('data-latex');
    if (tex) return fromTex(tex, display);
    const mathml =
      (element.querySelector('[data-mathml]') ?? element).getAttribute('data-mathml') ?? mathmlFromGlyphs(element);
    return mathml ? fromMarkup(mathml, display) : undefined;
  }
  return element.firstElementChild ? undefined : fromDelimited(element.textContent?.trim() ?? '');
}

/** Source that the page's script has not typeset. */
function fromDelimited(source: string): Formula | undefined {
  const match = DELIMITED.exec(source);
  return match ? fromTex(match.slice(1).find(Boolean) ?? '', !match[1] && !match[4]) : undefined;
}

const typesetters = new WeakMap<Source, boolean>();

/** Whether running text holds TeX that MathJax or KaTeX was meant to typeset. */
export function holdsTex(text: string, { source }: Scope): boolean {
  if (!/\\[([]|\$\$/.test(text)) return false;
  if (!typesetters.has(source)) typesetters.set(source, !!source.document.querySelector(TYPESETTER));
  return typesetters.get(source) as boolean;
}

export function splitTex(text: string): (string | Formula)[] {
  return text.split(TEX_IN_PROSE).map((part, index) => (index % 2 === 1 && fromDelimited(part)) || part);
}
