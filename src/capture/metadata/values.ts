import { characterEntitiesHtml4 } from 'character-entities-html4';
import { oneLine } from '../clean-text.ts';
import { type Declared, type Entity, MAX_VALUE_CHARS } from './declared.ts';

export const DESCRIPTION_TAGS = ['description', 'og:description', 'twitter:description'];
export const SOCIAL_TITLE_TAGS = ['og:title', 'twitter:title'];

/**
 * HTML 4's names are those that publishing systems write, and HTML 5's table is ten times the size. The browser's own
 * parser will not do: a page with Trusted Types refuses it, and reports the attempt to its site.
 */
function namedCharacter(name: string): string | undefined {
  return name === 'apos' ? "'" : Object.hasOwn(characterEntitiesHtml4, name) ? characterEntitiesHtml4[name] : undefined;
}

export function decodeEntities(text: string): string {
  return text.replace(/&(?:amp;)?(?:#(\d{2,6})|#x([\da-f]{2,5})|(\w+));/gi, (all, decimal, hex, name) => {
    if (name) return namedCharacter(name) ?? all;
    return String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex, 16));
  });
}

/** Publishing systems escape these values once too often. */
export function cleanValue(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const text = value.slice(0, MAX_VALUE_CHARS);
  return oneLine(text.includes('&') ? decodeEntities(text) : text) || undefined;
}

export function metaValues({ meta }: Declared, ...names: string[]): string[] {
  const values: string[] = [];
  for (let index = 0; index < names.length; index++) {
    const value = cleanValue(meta.get(names[index] as string));
    if (value) values.push(value);
  }
  return values;
}

/** A property's values, with references to other objects followed. */
export function valuesOf({ entities }: Declared, value: unknown): (Entity | string)[] {
  return [value].flat().flatMap((item): (Entity | string)[] => {
    if (typeof item === 'string') return [item];
    if (!item || typeof item !== 'object') return [];
    const id = (item as Entity)['@id'];
    const target = id && !(item as Entity).name ? entities.find((entity) => entity['@id'] === id) : undefined;
    return [target ?? (item as Entity)];
  });
}

export function nameOf(value: Entity | string | undefined): string | undefined {
  return cleanValue(typeof value === 'object' ? value.name : value);
}
