import type { Block } from '../../src/page/page.ts';
import { Builder } from './builder.ts';
import { type Labelled, reweighed } from './reshape.ts';

/** The tags of the run, of the box around each teaser if it has one, of its headline and of its blurb. */
const BUILDS = [
  ['dl', '', 'dt', 'dd'],
  ['div', '', 'div', 'div'],
  ['td', '', 'p', 'p'],
  ['div', '', 'h3', 'p'],
  ['div', 'div', 'h4', 'div'],
  ['table', 'td', 'div', 'div'],
  ['ul', 'li', 'div', 'p'],
] as const;
const MIN_TEASERS = 3;

/**
 * A run of linked headlines, each with the opening of its story, as older sites set beside every article. Their
 * markup is that of a glossary or of plain text, which the rest of the data shows only as content.
 */
export function teasersFrom({ page }: Labelled, random: () => number, most = 18): Labelled | undefined {
  const headlines = page.blocks.filter(({ text, linkChars }) => linkChars === text.length && text.length >= 22);
  const blurbs = page.blocks.filter(({ text, linkChars }) => linkChars === 0 && text.length > 90 && text.length < 400);
  const count = Math.min(headlines.length, blurbs.length, Math.floor(MIN_TEASERS * (most / MIN_TEASERS) ** random()));
  if (count < MIN_TEASERS) return undefined;
  const [run, item, head, body] = BUILDS[Math.floor(random() * BUILDS.length)] ?? BUILDS[0];
  const [isTimed, isDated] = [random() < 0.3, random() < 0.3];
  const stamp = (block: Block, text: string): Block => ({ ...block, text, linkChars: 0, controlChars: 0 });
  const built = new Builder();
  const teaser = (headline: Block, at: number): void => {
    built.box(head, () => built.line(isTimed ? [stamp(headline, `10:${10 + at}`), headline] : [headline], head));
    built.box(body, () => built.line(blurbs.slice(at, at + 1)));
    if (isDated) built.box('div', () => built.line([stamp(headline, `${10 + at}.03.2011`)]));
  };
  built.box(run, () => {
    for (const [at, headline] of headlines.slice(0, count).entries()) {
      if (item) built.box(item, () => teaser(headline, at));
      else teaser(headline, at);
    }
  });
  // What `grafted` takes from a donor is its content.
  const targets = new Float32Array(built.blocks.length).fill(1);
  return reweighed({ ...page, thread: undefined, blocks: built.blocks, boxes: built.boxes }, targets);
}
