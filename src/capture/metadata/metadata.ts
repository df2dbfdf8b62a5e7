import type { Metadata, Page } from '../../page/page.ts';
import type { DomAccess } from '../dom-access.ts';
import type { Reading } from '../reading.ts';
import { findAuthor } from './author.ts';
import { ofCurrentView } from './current-view.ts';
import { type Declared, declaredTypesOf, readDeclared } from './declared.ts';
import { mastheadOf } from './masthead.ts';
import { findDates } from './published.ts';
import { routeChange } from './route.ts';
import { siteKeysOf } from './site-name.ts';
import { findTitle } from './title.ts';
import { cleanValue, DESCRIPTION_TAGS, metaValues, nameOf, valuesOf } from './values.ts';

const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i;
const RIGHT_TO_LEFT = /^(?:ar|he|fa|ur|ps|yi|dv|ckb)\b/;

function siteOf(declared: Declared): string | undefined {
  const [publisher] = valuesOf(declared, declared.main[0]?.publisher);
  return [
    ...metaValues(declared, 'og:site_name'),
    nameOf(declared.website),
    nameOf(publisher),
    ...metaValues(declared, 'application-name'),
  ].find((name) => name && name.length < 80 && !name.includes('://'));
}

function imageOf(declared: Declared): string | undefined {
  const [structured] = valuesOf(declared, declared.main[0]?.image);
  const address = typeof structured === 'object' ? (structured.url ?? structured.contentUrl) : structured;
  return metaValues(declared, 'og:image', 'twitter:image')[0] ?? cleanValue(address);
}

function descriptionOf(declared: Declared): string | undefined {
  return metaValues(declared, ...DESCRIPTION_TAGS)[0] ?? cleanValue(declared.main[0]?.description);
}

function withValues(fields: { [Name in keyof Metadata]?: Metadata[Name] | undefined }): Partial<Metadata> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}

function languageOf(declared: Declared): string | undefined {
  return [declared.language.trim(), ...metaValues(declared, 'content-language', 'og:locale')]
    .map((tag) => tag.replace('_', '-'))
    .find((tag) => LANGUAGE_TAG.test(tag));
}

/**
 * What a page that has been read says of itself: structured data first, then meta tags, then the visible byline.
 * A field that none of them gives clearly is left out.
 */
export function readMetadata(source: DomAccess, reading: Reading): Pick<Page, 'metadata' | 'declaredTypes'> {
  const page = reading.draft;
  const head = readDeclared(source);
  // These two hold for every view of an app.
  const site = siteOf(head);
  const language = languageOf(head);
  const siteKeys = siteKeysOf(head.url, site, page);
  const route = routeChange(source);
  const declared = route ? ofCurrentView(head, route, page, siteKeys) : head;

  const { title, block } = findTitle(declared, page, siteKeys);
  const masthead = mastheadOf(reading.clues, page.blocks, block);
  const bylineOf = (stated: Declared): Pick<Metadata, 'author' | 'published' | 'modified'> =>
    withValues({
      author: findAuthor(stated, masthead, siteKeys),
      ...findDates(stated, masthead, language?.split('-')[0]?.toLowerCase() ?? ''),
    });
  const isRightToLeft = head.direction ? /^rtl$/i.test(head.direction) : RIGHT_TO_LEFT.test(language ?? '');
  const found = withValues({
    ...bylineOf(declared),
    // An app may renew some tags and forget others, so what the view shows overrules them.
    ...(route && bylineOf({ ...declared, meta: new Map() })),
    site,
    language,
    direction: isRightToLeft ? 'rtl' : undefined,
    description: descriptionOf(declared),
    canonicalUrl: declared.canonicalUrl,
    image: source.resolve(imageOf(declared)),
  });
  return {
    metadata: { title, url: declared.url, ...found },
    declaredTypes: declaredTypesOf(declared, reading.itemTypes),
  };
}
