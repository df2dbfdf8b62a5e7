import type { Block } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';
import type { Declared } from './declared.ts';
import {
  isClassedAsTitle,
  isInFurniture,
  isPageTitleLine,
  linksAway,
  type Outline,
  opensArticle,
  wordKeys,
} from './outline.ts';
import { isSiteName, partsOf } from './site-name.ts';
import { type Claim, claimsOf, shownTitles, type Wording, withoutProject, wordingsOf } from './title-wordings.ts';

/** What each sign counts for. A heading that the head vouches for beats both a heading alone and the head alone. */
const POINTS = {
  inTab: 4,
  inSocial: 4,
  inHeadline: 1,
  /** Times the share of its words that are in the address. */
  addressWords: 2,
  /** In "Page - Manual", the end names the whole. */
  endsTab: -4,
  followsProjectName: 4,
  siteName: -5,
  hasBar: -2,
  oneWord: -1,
  sentence: -2,

  topHeading: 4,
  firstTopHeading: 1,
  onlyTopHeading: 1,
  opensArticle: 2,
  /** Some manuals give every section a top heading. */
  oneOfManyTopHeadings: -3,
  /** A manual's name, above the chapter that the tab's title starts with. */
  banner: -5,
  lowerHeading: 2,
  claimedLowerHeading: 7,
  shownAndClaimed: 2,
  withinClaim: 2,
  /** Times the share of its words that the head's titles have. */
  claimedWords: 6,
  unrelatedToClaims: -3,
  classedAsTitle: 1,
  pageTitleLine: 9,
  linksAway: -4,
  inFurniture: -3,
  nearEnd: -5,
  holdsButton: -4,
};

/** A wiki may put a page's id in the tab, as in `guide:first_steps [Our Wiki]`. It is the last resort. */
const WIKI_PAGE_ID = /^([^\sA-Z]+) \[.+\]$/;

/** A shorter one may name a section of the site. */
const MIN_AGREED_CHARS = 16;

type Signs = Partial<Record<keyof typeof POINTS, boolean | number>>;

function pointsFor(signs: Signs): number {
  return Object.entries(signs).reduce((sum, [name, value]) => sum + Number(value) * POINTS[name as keyof Signs], 0);
}

/** One more than the count divides, so that a single word in common counts for less than ten. */
function shareOf(words: string[], holds: (word: string) => boolean): number {
  return words.filter(holds).length / (words.length + 1);
}

/** Most pages have one top heading, which says just what the head does. No other wording could come near it. */
function agreedHeading(claims: Claim[], page: Outline, siteKeys: string[]): Block | undefined {
  const { blocks } = page;
  let top: Block | undefined;
  for (let id = 0; id < blocks.length; id++) {
    if ((blocks[id] as Block).level !== 1) continue;
    if (top) return undefined;
    top = blocks[id];
  }
  if (!top || top.linkChars + top.controlChars > 0 || 2 * top.id > blocks.length) return undefined;
  const { text } = top;
  const isAgreed = claims.some(({ by, bare }) => by !== 'headline' && bare === text) && text.length >= MIN_AGREED_CHARS;
  return isAgreed && !text.includes('|') && !isSiteName(text, siteKeys) && !isInFurniture(top, page) ? top : undefined;
}

/** The wording with the most points, and the block that a byline would stand by, or -1. */
export function findTitle(declared: Declared, page: Outline, siteKeys: string[]): { title: string; block: number } {
  const { blocks } = page;
  const pageId = WIKI_PAGE_ID.exec(declared.title)?.[1];
  const claims = claimsOf(declared, siteKeys).filter(({ text }) => !WIKI_PAGE_ID.test(text));
  const agreed = agreedHeading(claims, page, siteKeys);
  if (agreed) return { title: agreed.text, block: agreed.id };
  // With no claim to tell them apart, a sidebar's heading would pass for the title of a page that has none.
  const shown = shownTitles(page, claims).filter(
    (block) => !pageId || !(isInFurniture(block, page) || isSiteName(block.text, siteKeys)),
  );
  const wordings = wordingsOf(claims, shown, page, siteKeys);
  const claimKeys = claims.map(({ text }) => titleKey(text));
  const claimedWords = new Set(claims.flatMap(({ text }) => wordKeys(text)));
  const tabParts = partsOf(declared.title).map(titleKey);
  const afterProject = declared.title.includes(': ') && titleKey(withoutProject(declared.title));
  const address = titleKey(declared.url.replace(/^\w+:\/\/[^/]*/, ''));
  const tops = shown.filter(
    (block) => block.level === 1 && !isSiteName(block.text, siteKeys) && !linksAway(block, declared.url),
  );
  const topKeys = new Set(tops.map(({ text }) => titleKey(text)));
  const chapter = wordings.find(({ key, block }) => key === tabParts[0] && block?.level)?.block;
  const endsTab = (key: string): boolean => tabParts.length > 1 && key === tabParts.at(-1);

  const signsOfText = ({ text, key, claimedBy }: Wording, words: string[]): Signs => ({
    inTab: claimedBy.includes('tab'),
    inSocial: claimedBy.includes('social'),
    inHeadline: claimedBy.includes('headline'),
    addressWords: shareOf(words, (word) => address.includes(word)),
    endsTab: endsTab(key),
    followsProjectName: key === afterProject,
    siteName: isSiteName(text, siteKeys),
    hasBar: text.includes('|'),
    oneWord: words.length < 2 && text.length < 16,
    sentence: /[^.]\.$/.test(text),
  });

  const signsOfBlock = ({ key, claimedBy }: Wording, words: string[], block: Block): Signs => {
    const { id, level = 0 } = block;
    const isNearEnd = id > 10 && id > 0.8 * blocks.length;
    const isClaimed = claimedBy.length > 0;
    const claimedShare = shareOf(words, (word) => claimedWords.has(word));
    const isUnrelated = claims.length > 0 && claimedShare <= 0.2;
    return {
      topHeading: level === 1,
      firstTopHeading: block === tops[0],
      opensArticle: opensArticle(block, page),
      onlyTopHeading: topKeys.size === 1 && topKeys.has(key),
      oneOfManyTopHeadings: level === 1 && topKeys.size > 2,
      banner: endsTab(key) && !!chapter && chapter.id > id,
      lowerHeading: level > 1 && !isUnrelated,
      claimedLowerHeading:
        level > 1 &&
        !isNearEnd &&
        (isClaimed || (block === chapter && tops.every((top) => top.id < id && endsTab(titleKey(top.text))))),
      shownAndClaimed: isClaimed,
      withinClaim: claimKeys.some((claim) => claim.includes(key)),
      claimedWords: claimedShare,
      unrelatedToClaims: isUnrelated,
      classedAsTitle: isClassedAsTitle(block, page),
      pageTitleLine: isPageTitleLine(block, page),
      linksAway: linksAway(block, declared.url),
      inFurniture: isInFurniture(block, page),
      nearEnd: isNearEnd,
      holdsButton: block.controlChars > 0,
    };
  };

  const ranked = wordings
    .map((wording) => {
      const { text, block } = wording;
      const words = wordKeys(text);
      const points =
        pointsFor(signsOfText(wording, words)) + (block ? pointsFor(signsOfBlock(wording, words, block)) : 0);
      return { text, block, points };
    })
    .sort((a, b) => b.points - a.points);
  const anchor =
    ranked[0]?.block ?? tops[0] ?? ranked.find(({ block }) => block)?.block ?? blocks.find(({ level }) => level);
  return { title: ranked[0]?.text ?? pageId ?? '', block: anchor?.id ?? -1 };
}
