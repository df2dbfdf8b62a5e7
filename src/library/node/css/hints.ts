import type { Declaration } from './sheet.ts';
import { rgbOf } from './values.ts';

const SVG = 'http://www.w3.org/2000/svg';
const PRESENTATION = /^(?:color|display|fill|fill-opacity|font-size|mask|opacity|stroke|text-anchor|visibility)$/;

type Hints = Record<string, string>;

const CONTROL: Hints = { color: 'black', 'background-color': '#efefef', 'font-size': '13px' };
/** What a browser's own sheet says of whether a tag's text can be seen. */
const OF_TAG = new Map<string, Hints>([
  ['button', CONTROL],
  ['mark', { color: 'black', 'background-color': 'yellow' }],
  ['iframe', { overflow: 'clip' }],
]);

/** Attributes that stand for a property, and the tags on which they do. */
const OF_ATTRIBUTE = new Map<string, [property: string, tags: RegExp]>([
  ['bgcolor', ['background-color', /^(?:body|table|thead|tbody|tfoot|tr|td|th|marquee)$/]],
  ['background', ['background-image', /^(?:body|table|thead|tbody|tfoot|tr|td|th)$/]],
  ['color', ['color', /^font$/]],
  ['text', ['color', /^body$/]],
  ['mathcolor', ['color', /^m/]],
  ['mathbackground', ['background-color', /^m/]],
  ['width', ['width', /^(?:iframe|img)$/]],
  ['height', ['height', /^(?:iframe|img)$/]],
]);

const LINK_COLOUR = '#00e';
/** What nearly all elements come to. */
const NONE: Declaration[] = [];
const OF_LINK: Declaration[] = [{ name: 'color', value: LINK_COLOUR, isImportant: false }];

const mayHint = (name: string): boolean => name === 'hidden' || name === 'popover' || OF_ATTRIBUTE.has(name);

const withUnit = (value: string): string => (/^[\d.]+$/.test(value) ? `${value}px` : value);

function legacyValue(property: string, value: string): string {
  if (property === 'background-image') return 'url()';
  if (!property.endsWith('color')) return withUnit(value);
  return rgbOf(value.toLowerCase()) ? value : `#${value}`;
}

/** What an element's tag and attributes say of its style. Any rule overrules them. */
export function hintsOf(element: Element): Declaration[] {
  const tag = element.localName;
  const isSvg = element.namespaceURI === SVG;
  const names = element.getAttributeNames();
  if (!isSvg && !OF_TAG.has(tag) && tag !== 'dialog' && !names.some(mayHint))
    return tag === 'a' && names.includes('href') ? OF_LINK : NONE;
  const hints = { ...OF_TAG.get(tag) };
  if (tag === 'dialog' ? !element.hasAttribute('open') : element.hasAttribute('popover')) hints.display = 'none';
  for (const name of names) {
    const legacy = OF_ATTRIBUTE.get(name);
    const value = (): string => element.getAttribute(name)?.trim() ?? '';
    if (name === 'hidden') hints.display = 'none';
    else if (name === 'href' && tag === 'a' && !isSvg) hints.color = LINK_COLOUR;
    else if (isSvg && PRESENTATION.test(name)) hints[name] = name === 'font-size' ? withUnit(value()) : value();
    else if (legacy?.[1].test(tag) && value()) hints[legacy[0]] = legacyValue(legacy[0], value());
  }
  return Object.entries(hints).map(([name, value]) => ({ name, value, isImportant: false }));
}
