import type { Block } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';
import { oneLine } from '../clean-text.ts';
import type { Declared } from './declared.ts';
import { cleanValue, metaValues } from './values.ts';

const SEPARATOR = /\s+(?:[|–—·•»«›/~-]|::|--)\s+|\s*[|｜]\s*/;
const MAX_TITLE_CHARS = 300;
const MAX_HEADINGS = 60;

function isSiteName(text: string, siteKeys: string[]): boolean {
  const key = titleKey(text);
  return (
    key.length > 0 &&
    siteKeys.some((site) => site === key || (site.length > 3 && key.includes(site) && key.length <= site.length + 8))
  );
}

/** Cuts the site's name, and whatever follows it, from either end of a title. */
function withoutSite(title: string, siteKeys: string[]): string {
  const parts = title.split(SEPARATOR).filter(Boolean);
  if (parts.length < 2) return title;
  const upTo = (count: number): string =>
    title.slice(0, title.lastIndexOf(parts[count] as string)).replace(/\s*(?:[|｜–—·•»«›/~-]|::|--)\s*$/, '');
  const site = parts.findIndex((part, index) => index > 0 && isSiteName(part, siteKeys));
  // Section names stand between the title and the site's, each after a bar.
  if (site > 0) return upTo(site).replace(/^(.{15,}?) \| .*/, '$1');
  if (isSiteName(parts[0] as string, siteKeys)) return title.slice(title.indexOf(parts[1] as string, parts[0]?.length));
  const last = parts.at(-1) as string;
  // A hyphen also joins a title to its subtitle, so only a short tail after one is taken for a name.
  const isSuffix = /[|｜·•»]/.test(title)
    ? last.length < title.length - last.length + 10
    : last.split(' ').length <= 3 && last.length < title.length / 2;
  return isSuffix ? upTo(parts.length - 1) : title;
}

export function siteKeysOf({ url }: Declared, site: string | undefined): string[] {
  const labels = /^\w+:\/\/([^/:]+)/.exec(url)?.[1]?.split('.').slice(0, -1) ?? [];
  return [site ?? '', ...labels.filter((label) => label.length > 3).slice(-1)].map(titleKey).filter(Boolean);
}

/** The page's own heading is the best title, once the head vouches for it or it has no rival. */
export function findTitle(declared: Declared, blocks: Block[], siteKeys: string[]): { title: string; block: number } {
  const claims = [
    ...metaValues(declared, 'og:title', 'twitter:title'),
    declared.title,
    ...declared.main.slice(0, 1).flatMap((entity) => cleanValue(entity.headline) ?? []),
  ].filter(Boolean);
  const bare = claims.map((claim) => withoutSite(claim, siteKeys)).filter((claim) => !isSiteName(claim, siteKeys));
  const keys = [...bare, ...claims].map(titleKey);
  const all = blocks.filter((block) => block.level && block.level < 4 && block.text.length <= MAX_TITLE_CHARS);
  const tops = all.filter((block) => block.level === 1 && !isSiteName(block.text, siteKeys)).slice(0, MAX_HEADINGS);
  const vouched = (block: Block): boolean => {
    const key = titleKey(block.text);
    return (
      key.length > 0 &&
      keys.some(
        (claim) => claim === key || (block.level === 1 && claim.includes(key) && key.length > claim.length * 0.25),
      )
    );
  };
  const unlinked = tops.filter((block) => block.linkChars === 0);
  const first =
    tops.find(vouched) ??
    all
      .slice(0, MAX_HEADINGS)
      .find((block) => unlinked.length !== 1 && vouched(block) && !isSiteName(block.text, siteKeys)) ??
    closest(unlinked, bare, blocks.length);
  const heading = first && (headingUnder(first, all, declared.title, siteKeys) ?? first);
  if (heading) {
    const text = oneLine(heading.text);
    return { title: text.includes(' | ') ? withoutSite(text, siteKeys) : text, block: heading.id };
  }
  const top = all.find((block) => block.level === 1);
  return {
    title: (bare[0] ?? top?.text ?? claims[0] ?? '').slice(0, MAX_TITLE_CHARS),
    block:
      (
        top ??
        blocks.find(({ text }) => text.length < MAX_TITLE_CHARS && text.length > 10 && text === bare[0]) ??
        all[0]
      )?.id ?? -1,
  };
}

/** A manual puts its own name above the chapter's, and both in its title: "Chapter - Manual". Gives the chapter's. */
function headingUnder(banner: Block, headings: Block[], title: string, siteKeys: string[]): Block | undefined {
  const parts = title.split(SEPARATOR);
  if (parts.length < 2 || titleKey(parts.at(-1) as string) !== titleKey(banner.text)) return undefined;
  const key = titleKey(parts[0] as string);
  const chapter = headings.find(({ id, text }) => id > banner.id && titleKey(text) === key);
  return chapter && !isSiteName(chapter.text, siteKeys) ? chapter : undefined;
}

/** The top heading that shares most of its words with the declared title, or the only one on a small page. */
function closest(headings: Block[], claims: string[], blocks: number): Block | undefined {
  const declared = new Set(claims.join(' ').split(' ').map(titleKey));
  const shared = ({ text }: Block): number => {
    const words = text.split(' ').map(titleKey).filter(Boolean);
    return words.filter((word) => declared.has(word)).length / (words.length + 1);
  };
  const [best] = headings.filter(({ id }) => id < 0.8 * blocks).sort((a, b) => shared(b) - shared(a));
  if (!best || claims.length === 0) return best;
  return shared(best) > 0.2 || (headings.length === 1 && blocks < 50) ? best : undefined;
}
