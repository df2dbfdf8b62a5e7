import type { Block, Page } from '../../src/page/page.ts';
import { Builder } from './builder.ts';
import { drawnAlike, type Labelled, only, reweighed } from './reshape.ts';
import { teasersFrom } from './teasers.ts';

const MAX_TEASERS = 8;

type Part = 'header' | 'side' | 'main' | 'footer';

/** The tag and names of each part, as sites mark them: with landmarks, with class names, or not at all. */
const STYLES: Record<Part, string>[] = [
  { header: 'header', side: 'aside', main: 'main', footer: 'footer' },
  { header: 'nav', side: 'nav', main: 'article', footer: 'footer' },
  { header: 'div header', side: 'div left', main: 'div content', footer: 'div foot' },
  { header: 'td', side: 'td', main: 'td', footer: 'td' },
  { header: 'div', side: 'div', main: 'div', footer: 'div' },
  { header: 'div', side: 'div', main: 'div', footer: 'div' },
];

/**
 * A page's content in the plainest of sites: a row of links, perhaps a column of them or a few teasers, and some small
 * print. A page that `isList` gets no teasers, since they could be part of it.
 */
export function inPlainSite(
  { page, labels }: Labelled,
  donor: Labelled,
  title: number,
  isList: boolean,
  random: () => number,
): Labelled | undefined {
  const first = title < 0 ? labels.targets.findIndex((target) => target > 0.5) : title;
  const last = labels.targets.findLastIndex((target) => target > 0.5);
  const clutter = donor.page.blocks.filter(({ id, text }) => text && (donor.labels.targets[id] as number) < 0.1);
  const links = clutter.filter(({ text, linkChars }) => linkChars === text.length && text.length < 30);
  const headlines = clutter.filter(({ text, linkChars }) => linkChars === text.length && text.length >= 20);
  const buttons = clutter.filter(({ text, controlChars }) => controlChars > 0 && text.length < 30);
  const remarks = clutter.filter(({ text, linkChars }) => linkChars === 0 && text.length < 40);
  const print = clutter.filter(({ text, linkChars }) => text.length - linkChars > 25 && text.length < 300).slice(-4);
  if (first < 0 || last <= first || links.length < 8) return undefined;
  const some = (blocks: Block[], most: number): Block[] => {
    const from = Math.floor(random() * Math.max(1, blocks.length - most));
    return blocks.slice(from, from + 1 + Math.floor(random() * most));
  };
  const stays = page.blocks.map(({ id }) => id >= first && id <= last);
  const content = { page: only(page, stays), labels: { ...labels, targets: labels.targets.slice(first, last + 1) } };
  const style = STYLES[Math.floor(random() * STYLES.length)] as Record<Part, string>;
  const site = new Builder();
  const menu = (): void => {
    const items = some(links, 7);
    if (random() < 0.6) site.line(items);
    else if (random() < 0.3) site.box('div', () => site.line(some(links, 30)));
    else site.box('ul', () => items.map((item) => site.box('li', () => site.line([item]))));
  };
  // However little the page has to say, an archive beside or below it is no more content than a menu is.
  const archive = (): void => {
    const [outer, inner] = random() < 0.7 ? ['ul', 'li'] : ['div', 'div'];
    const items = some(random() < 0.5 ? links : headlines, 60);
    if (random() < 0.5) site.box('div', () => site.line(some(remarks, 1)));
    if (items.length > 0) site.box(outer, () => items.map((item) => site.box(inner, () => site.line([item]))));
  };
  // An `aside` beside the `main` element may have more to say than that has.
  const essay = (): void => {
    const passages = donor.page.blocks.filter(({ text, linkChars }) => text.length > 100 && linkChars === 0);
    for (const passage of some(passages, 6)) site.box('p', () => site.line([passage]));
  };
  const teasers = (): void => {
    const run = teasersFrom(donor, random, MAX_TEASERS);
    const tag = random() < 0.6 ? 'h2' : 'div';
    if (random() < 0.8) site.box(tag, () => site.line(some(remarks, 1), tag));
    if (run) site.box('div', () => site.insert(run, true));
  };
  const main = (): void => {
    site.insert(content);
    const ending = random();
    if (ending < 0.15) site.box('div', () => site.line(some(headlines, 2)));
    else if (ending < 0.3) site.box('div', () => site.line([...some(remarks, 1), ...some(buttons, 2)]));
    else if (ending < 0.4) site.box('div', archive);
  };
  const columns = (): void => {
    const side = random();
    const beside = style.side === 'aside' && random() < 0.4 ? essay : random() < 0.5 ? archive : menu;
    const isTeased = !isList && random() < 0.4;
    if (side < 0.3) site.box(style.side, beside);
    site.box(style.main, main);
    if (isTeased) site.box(random() < 0.3 ? style.side : 'div', teasers);
    if (side > 0.6) site.box(style.side, beside);
  };
  site.box('html', () =>
    site.box('body', () => {
      site.box(style.header, () => {
        if (random() < 0.4) site.box('div', () => site.line(some(links, 1).map((name) => ({ ...name, linkChars: 0 }))));
        menu();
      });
      if (random() < 0.5) site.box('div', columns);
      else columns();
      site.box(style.footer, () => {
        if (random() < 0.3) menu();
        for (const line of some(print, 2))
          site.box('div', () => site.line([line, ...(random() < 0.3 ? some(links, 2) : [])]));
        if (random() < 0.3 || print.length === 0) menu();
      });
    }),
  );
  const built: Page = { ...page, blocks: site.blocks, boxes: site.boxes };
  return reweighed(drawnAlike(built), Float32Array.from(site.targets));
}
