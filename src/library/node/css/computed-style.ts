import { USUAL_FONT_PX } from '../../../capture/sight/lengths.ts';
import type { Style } from '../../../capture/sight/style.ts';
import { COLOURS, declare, INHERITED, KEYWORD, type Longhands, OTHERS } from './properties.ts';
import type { Declaration } from './sheet.ts';
import { computed, rgbOf, Variables } from './values.ts';

export type FullStyle = Style &
  Pick<CSSStyleDeclaration, 'colorScheme' | 'content' | 'float' | 'gridArea' | 'marginBottom' | 'right' | 'textAnchor'>;

/** What an element comes to. Elements with the same parent's style and the same declarations share one. */
export interface Computed {
  style: FullStyle;
  variables: Variables;
  /** The root's font size, where it is set. */
  rem: number | undefined;
  /** The styles of children, by what was declared for them. */
  inner: Map<string | object, Computed>;
}

const BLACK = 'rgb(0, 0, 0)';
/** Empty where the tag decides, or where capture takes that as the initial value. */
const INITIAL: Longhands = {
  ...Object.fromEntries([...INHERITED, ...OTHERS].map((name) => [name, ''])),
  animationName: 'none',
  color: BLACK,
  fill: BLACK,
  fillOpacity: '1',
  fontSize: `${USUAL_FONT_PX}px`,
  opacity: '1',
  stroke: 'none',
  visibility: 'visible',
};
const FONT_SCALES: Record<string, string> = { smaller: '83%', larger: '120%' };
const FONT_SIZES: Record<string, number> = {
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large': 48,
};
const SMALLEST_DRAWN_PX = 6;
const UNCOMPUTED = /^(?:backgroundImage|content|fontFamily|maskImage|animationName)$/;

/** What the root inherits. */
export function initialStyle(registered: Map<string, string>): Computed {
  return {
    style: INITIAL as unknown as FullStyle,
    variables: new Variables(registered),
    rem: undefined,
    inner: new Map(),
  };
}

function fontSizeOf(value: string, em: number, rem: number | undefined): number {
  const relative = (FONT_SCALES[value] ?? value).replace(
    /([\d.]{1,24})%/g,
    (_, share: string) => `${Number(share) / 100}em`,
  );
  const size = FONT_SIZES[value] ?? Number.parseFloat(computed(relative, em, rem ?? USUAL_FONT_PX));
  // Pages for phones size their text in tenths of a root size that a script sets.
  if (rem === undefined && value.endsWith('rem') && size >= USUAL_FONT_PX / 10)
    return Math.max(size, SMALLEST_DRAWN_PX);
  return Number.isNaN(size) ? em : size;
}

function keywordValue(name: string, keyword: string, outer: Longhands): string {
  if (keyword === 'inherit' || (keyword !== 'initial' && INHERITED.includes(name))) return outer[name] ?? '';
  return name === 'display' && !keyword.startsWith('revert') ? 'inline' : (INITIAL[name] ?? '');
}

/** A box that floats, is placed, or is an item of a flex or grid box is a block, whatever it says. */
function displayOf({ display = '', position, float }: Longhands, outer: Longhands): string {
  const isBlock =
    /flex$|grid$/.test(outer.display ?? '') || /absolute|fixed/.test(position ?? '') || /left|right/.test(float ?? '');
  if (!isBlock) return display;
  return display === '' || display === 'inline' ? 'block' : display.replace(/^inline-/, '');
}

/** `declarations` are in rising order of precedence. */
export function computeStyle(declarations: Declaration[], parent: Computed, isRoot: boolean): Computed {
  const custom = declarations
    .filter(({ name }) => name.startsWith('--'))
    .map(({ name, value }) => [name, value] as const);
  const variables = custom.length > 0 ? new Variables(new Map(custom), parent.variables) : parent.variables;
  const declared: Longhands = {};
  for (const { name, value } of declarations)
    if (!name.startsWith('--')) declare(declared, name, variables.substitute(value)?.toLowerCase() ?? 'unset');

  const outer = parent.style as unknown as Longhands;
  const style = { ...INITIAL };
  for (const name of INHERITED) style[name] = outer[name] as string;
  const { fontSize = 'inherit', color = 'inherit' } = declared;
  const outerSize = Number.parseFloat(parent.style.fontSize);
  const em = fontSizeOf(fontSize === 'initial' ? 'medium' : fontSize, outerSize, parent.rem);
  const rem = isRoot && declared.fontSize ? em : parent.rem;
  if (color !== 'currentcolor')
    style.color = KEYWORD.test(color) ? keywordValue('color', color, outer) : (rgbOf(color) ?? BLACK);
  for (const [name, value] of Object.entries(declared)) {
    if (name === 'color') continue;
    if (KEYWORD.test(value)) style[name] = keywordValue(name, value, outer);
    else if (COLOURS.has(name))
      style[name] = value === 'currentcolor' ? (style.color as string) : (rgbOf(value) ?? value);
    else style[name] = UNCOMPUTED.test(name) ? value : computed(value, em, rem ?? USUAL_FONT_PX);
  }
  style.fontSize = `${em}px`;
  for (const name of ['opacity', 'fillOpacity'])
    if (style[name]?.endsWith('%')) style[name] = String(Number.parseFloat(style[name]) / 100);
  style.overflow = [...new Set([style.overflowX, style.overflowY])].join(' ').trim();
  style.display = displayOf(style, outer);
  return { style: style as unknown as FullStyle, variables, rem, inner: new Map() };
}
