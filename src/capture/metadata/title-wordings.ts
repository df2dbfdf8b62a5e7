import type { Block } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';
import { oneLine } from '../clean-text.ts';
import type { Declared } from './declared.ts';
import { isInFurniture, isPageTitleLine, MAX_BLOCKS_ABOVE_TITLE, type Outline } from './outline.ts';
import { partsOf, withoutSite } from './site-name.ts';
import { cleanValue, metaValues, SOCIAL_TITLE_TAGS } from './values.ts';

/** A title that the head states: in its title element, in a tag for sharing, or in JSON-LD. */
export interface Claim {
  by: 'tab' | 'social' | 'headline';
  text: string;
  /** Without the site's name. */
  bare: string;
}

/** One wording that may be the title, with the places that have it. */
export interface Wording {
  text: string;
  key: string;
  claimedBy: Claim['by'][];
  block?: Block;
}

const MAX_TITLE_CHARS = 300;
const MAX_SHOWN_TITLES = 40;
const MAX_BLOCKS_COMPARED = 1500;

export function claimsOf(declared: Declared, siteKeys: string[]): Claim[] {
  const claim = (by: Claim['by'], value: string | undefined): Claim[] => {
    const text = value?.slice(0, MAX_TITLE_CHARS);
    return text ? [{ by, text, bare: withoutSite(text, siteKeys, value === declared.title) }] : [];
  };
  return [
    ...claim('social', metaValues(declared, ...SOCIAL_TITLE_TAGS)[0]),
    ...claim('tab', declared.title),
    ...claim('headline', cleanValue(declared.main[0]?.headline)),
  ];
}

/** Generated manuals call their pages "Project: Page". */
export const withoutProject = (title: string): string => title.replace(/^.*?: /, '');

/** A generated manual's title line may end in labels, such as "abstract". Gives the line without them. */
function withoutLabels({ level, text }: Block, name: string | undefined): string | undefined {
  return name && !level && text.startsWith(name) && /^ ?[a-z ]{1,30}$/.test(text.slice(name.length)) ? name : undefined;
}

function nameAfterProject(claims: Claim[]): string | undefined {
  const tab = claims.find(({ by }) => by === 'tab')?.text;
  return tab?.includes(': ') ? withoutProject(tab) : undefined;
}

/** The top headings, the first lower one, a title line, and any other line that repeats a claim or a part of one. */
export function shownTitles(page: Outline, claims: Claim[]): Block[] {
  const { blocks } = page;
  const variants = claims.flatMap(({ text, bare }) => [text, bare, ...partsOf(text), withoutProject(text)]);
  const keys = new Set(variants.map(titleKey));
  // Most lines are told apart by their length alone.
  const isNearLength = new Uint8Array(MAX_TITLE_CHARS + 1);
  for (const { length } of variants) isNearLength.fill(1, Math.max(0, length - 9), length + 10);
  const repeatsClaim = ({ id, text, level, kind, linkChars }: Block): boolean =>
    id < MAX_BLOCKS_COMPARED &&
    isNearLength[text.length] === 1 &&
    (!!level || ((kind === 'paragraph' || kind === 'caption') && 2 * linkChars < text.length)) &&
    keys.has(titleKey(text));
  const name = nameAfterProject(claims);
  const firstLower = blocks.find(({ level }) => level === 2);
  const titleLine = blocks.slice(0, MAX_BLOCKS_ABOVE_TITLE + 1).find((block) => isPageTitleLine(block, page));
  return blocks
    .filter(
      (block) =>
        block.text &&
        block.text.length <= MAX_TITLE_CHARS &&
        (block.level === 1 ||
          block === firstLower ||
          block === titleLine ||
          repeatsClaim(block) ||
          (name && block.id < MAX_BLOCKS_ABOVE_TITLE && withoutLabels(block, name))),
    )
    .sort((a, b) => (a.level ?? 7) - (b.level ?? 7))
    .slice(0, MAX_SHOWN_TITLES);
}

/** A heading's kicker and main line run together, where the head has the colon or dash that parts them. */
function betterSpelling(shown: string, claimed: string): string {
  const breaks = (text: string): number => text.split(/[:–—] | - /).length;
  return breaks(claimed) > breaks(shown) ? claimed : shown;
}

/** Whether a block that reads as `text` shows a wording better than the block that has it so far. */
function displaces(block: Block, text: string, rival: Block, claims: Claim[], page: Outline): boolean {
  if (isInFurniture(block, page)) return false;
  // Names in code differ by case and punctuation alone: the module `Data.Word` declares `data Word`.
  const isNamesake = rival.level !== 1 && block.id < rival.id && rival.text !== text;
  return (isNamesake && claims.some(({ bare }) => bare === text)) || isInFurniture(rival, page);
}

/** Claims and shown titles that differ only in case and punctuation are one wording. */
export function wordingsOf(claims: Claim[], shown: Block[], page: Outline, siteKeys: string[]): Wording[] {
  const wordings = new Map<string, Wording>();
  const wordingOf = (text: string): Wording => {
    const key = titleKey(text);
    const wording = wordings.get(key) ?? { text, key, claimedBy: [] };
    wordings.set(key, wording);
    return wording;
  };
  for (const { by, bare } of claims) wordingOf(bare).claimedBy.push(by);
  for (const block of shown) {
    const line = withoutLabels(block, nameAfterProject(claims)) ?? oneLine(block.text);
    const text = line.includes(' | ') ? withoutSite(line, siteKeys) : line;
    const wording = wordingOf(text);
    if (wording.block && !displaces(block, text, wording.block, claims, page)) continue;
    wording.text = betterSpelling(text, wording.text);
    wording.block = block;
  }
  return [...wordings.values()];
}
