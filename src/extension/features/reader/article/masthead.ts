import type { Metadata } from '../../../../page/page.ts';
import { language, t } from '../../../platform/i18n.ts';
import { make } from './make.ts';

const WORDS_PER_MINUTE = 230;

/** The day as the page gave it, whatever the reader's time zone. */
function dateOf(iso: string): HTMLTimeElement {
  const [day = ''] = iso.split('T');
  const date = new Date(day);
  const parts = {
    year: 'numeric',
    month: day.length > 4 ? 'long' : undefined,
    day: day.length > 7 ? 'numeric' : undefined,
  } as const;
  const text = Number.isNaN(date.getTime())
    ? iso
    : date.toLocaleDateString(language().lang, { ...parts, timeZone: 'UTC' });
  return Object.assign(make('time', '', text), { dateTime: iso });
}

export function createMasthead({ title, url, site, author, published }: Metadata, words: number): HTMLElement {
  const source = site ?? URL.parse(url)?.hostname.replace(/^www\./, '');
  const facts = [
    author && make('span', 'author', author),
    published && dateOf(published),
    words > 0 && t('readerMinutes', Math.max(1, Math.round(words / WORDS_PER_MINUTE))),
  ];
  const masthead = make('div', 'masthead');
  if (source) masthead.append(make('p', 'site', make('bdi', '', source)));
  masthead.append(
    make('h1', '', title || t('readerUntitled')),
    make('p', 'facts', ...facts.flatMap((fact) => (fact ? make('span', '', make('bdi', '', fact)) : []))),
  );
  return masthead;
}
