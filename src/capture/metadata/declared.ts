import { oneLine } from '../clean-text.ts';
import type { DomAccess } from '../dom-access.ts';

export type Entity = Record<string, unknown>;

/** What a page says about itself in its head and structured data. */
export interface Declared {
  url: string;
  title: string;
  /** By lower-cased name, property or item property; the first of each. */
  meta: Map<string, string>;
  /** The JSON-LD objects, with graphs opened out. */
  entities: Entity[];
  /** Those that describe this page itself: the work first, then the page around it. */
  main: Entity[];
  website: Entity | undefined;
  language: string;
  direction: string;
  canonicalUrl: string | undefined;
}

export const MAX_VALUE_CHARS = 2000;
const MAX_ENTITIES = 200;
const WORK = /article|posting|report|review|recipe|question|howto|video|episode|creativework/;

function parseEntities(json: string): Entity[] {
  let parsed: unknown;
  try {
    // Sites leave raw line breaks in strings, which JSON forbids.
    parsed = JSON.parse(json.replace(/[\n\r\t]+/g, ' '));
  } catch {
    return [];
  }
  const entities: Entity[] = [];
  const pending = [parsed];
  for (const value of pending) {
    if (pending.length > 10 * MAX_ENTITIES) break;
    if (Array.isArray(value)) {
      pending.push(...value.slice(0, MAX_ENTITIES));
    } else if (value && typeof value === 'object') {
      entities.push(value as Entity);
      pending.push((value as Entity)['@graph'], (value as Entity).mainEntity);
    }
  }
  return entities;
}

function typesIn(value: unknown): string[] {
  const types = Array.isArray(value) ? value : [value];
  return types
    .filter((type) => typeof type === 'string')
    .map((type) => type.slice(Math.max(type.lastIndexOf('/'), type.lastIndexOf(':')) + 1).toLowerCase());
}

export function readMeta(document: Document): Map<string, string> {
  const meta = new Map<string, string>();
  const elements = document.getElementsByTagName('meta');
  for (let index = 0, { length } = elements; index < length; index++) {
    const element = elements[index] as Element;
    const name = (
      element.getAttribute('property') ??
      element.getAttribute('name') ??
      element.getAttribute('itemprop') ??
      element.getAttribute('http-equiv')
    )?.toLowerCase();
    const value = name && !meta.has(name) ? element.getAttribute('content')?.slice(0, MAX_VALUE_CHARS) : undefined;
    if (name && value?.trim()) meta.set(name, value);
  }
  return meta;
}

export function readEntities(document: Document): Entity[] {
  const entities: Entity[] = [];
  const scripts = document.querySelectorAll('script[type="application/ld+json"]');
  for (let index = 0; index < scripts.length && entities.length < MAX_ENTITIES; index++)
    entities.push(...parseEntities(scripts[index]?.textContent ?? ''));
  return entities;
}

/** The page's schema.org types, Open Graph type and generator. `itemTypes` are those of its microdata. */
export function declaredTypesOf({ entities, meta }: Declared, itemTypes: string[]): string[] {
  const types = new Set([...typesIn(itemTypes), ...entities.flatMap((entity) => typesIn(entity['@type']))]);
  if (meta.has('og:type')) types.add(`og:${oneLine(meta.get('og:type')).toLowerCase()}`);
  const generator = /[a-z]+/.exec(meta.get('generator')?.toLowerCase() ?? '')?.[0];
  if (generator) types.add(`generator:${generator}`);
  return [...types];
}

export function readDeclared(source: DomAccess): Declared {
  const { document } = source;
  const meta = readMeta(document);
  const entities = readEntities(document);
  const works: Entity[] = [];
  const pages: Entity[] = [];
  let website: Entity | undefined;
  for (const entity of entities) {
    const own = typesIn(entity['@type']);
    if (WORK.test(own.join()) && (!entity.itemReviewed || entity.headline)) works.push(entity);
    if (own.some((type) => type.endsWith('page'))) pages.push(entity);
    if (own.includes('website')) website ??= entity;
  }
  const root = document.documentElement;
  return {
    url: source.url,
    title: oneLine(document.title?.slice(0, MAX_VALUE_CHARS)),
    meta,
    entities,
    main: [...works, ...pages],
    website,
    language: root.getAttribute('lang') ?? root.getAttribute('xml:lang') ?? '',
    direction: document.body?.getAttribute('dir') ?? root.getAttribute('dir') ?? '',
    canonicalUrl:
      source.resolve(document.querySelector('link[rel="canonical"]')?.getAttribute('href')) ??
      source.resolve(meta.get('og:url')?.trim()),
  };
}
