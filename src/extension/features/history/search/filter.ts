import { obsidianTag, parseTags } from '../../../../destinations/note/tags.ts';
import { FIELDS, parseInDialect } from '../../../../filters/pages/field.ts';
import { FilterSyntaxError } from '../../../../filters/pages/field-tokens.ts';
import type { PageFilter, PageSummary } from '../../../../filters/pages/page-filter.ts';
import { pageKey } from '../../../../page/address.ts';
import { fold } from '../../../../text/fold.ts';
import { localDay } from '../day.ts';
import type { Listing } from './segment.ts';

/** A clip as filters see it. Its date is the day that it was clipped. */
export interface Subject extends PageSummary {
  tags: string[];
}

/** A word or a quoted phrase of the search field. */
export interface Term {
  text: string;
  quoted: boolean;
  negated: boolean;
  /** The user may still be typing it. */
  unfinished: boolean;
}

export function subjectOf({ url, at, tags }: Pick<Listing, 'url' | 'at' | 'tags'>): Subject {
  return { metadata: { title: '', url, published: localDay(at) }, text: '', tags };
}

const comparable = (tag: string): string => fold(obsidianTag(tag));

/** As in Obsidian, `tag:a` also finds `a/b`. */
function byTag(value: string): PageFilter<Subject> {
  const wanted = parseTags(value).map((tag) => `${comparable(tag)}/`);
  return ({ tags }) => tags.some((tag) => wanted.some((start) => `${comparable(tag)}/`.startsWith(start)));
}

function byPage(address: string): PageFilter {
  const key = pageKey(address.includes('://') ? address : `https://${address}`);
  return ({ metadata }) => pageKey(metadata.url) === key;
}

/** Reads the syntax of the tabs page, with `tag:` and `page:`. `holds` gives the test for each word or phrase. */
export function parseSearch<Clip extends Subject>(
  text: string,
  holds: (term: Term) => PageFilter<Clip>,
): PageFilter<Clip> {
  const { after, before, date, site, type, ext } = FIELDS;
  return parseInDialect<Clip>(text, {
    fields: { site, page: byPage, tag: byTag, after, before, date, type, ext },
    words: ({ text: own, kind, end }, negated) =>
      holds({ text: own, quoted: kind === 'quoted', negated, unfinished: !negated && end === text.length }),
  });
}

export function faultIn(text: string): FilterSyntaxError | undefined {
  try {
    parseSearch(text, () => () => true);
    return undefined;
  } catch (error) {
    if (error instanceof FilterSyntaxError) return error;
    throw error;
  }
}
