import { visitInlines } from '../../../page/inline.ts';
import type { Block, Post, Thread } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';

/** More text than this above the posts is an article, not the post that opens a thread. */
const MAX_OPENING_POST_CHARS = 700;
const SURE_OF_THREAD = 0.85;
/** Losing a thread's replies is far worse than keeping an article's comments. */
const MAYBE_THREAD = 0.3;
const HARDLY_THREAD = 0.05;
const BLOCKS_TO_BYLINE = 4;
const MARKED_BYLINES = 0.7;
const PUBLISHED_WORK = /^(?:newsarticle|blogposting|article|product|recipe)$/;

export const isComment = ({ candidates }: Decision, { body }: Post): boolean =>
  !!candidates[body.start]?.isIn(Landmark.COMMENTS);

/** Listings repeat a byline too, but under headings that each lead to another page. */
function isListing(blocks: Block[], posts: Post[]): boolean {
  const headings = posts.flatMap(
    ({ start, body, author }) =>
      blocks.slice(start, body.start + 1).find(({ id, level, linkChars }) => level && linkChars > 0 && id !== author)
        ?.text ?? [],
  );
  return new Set(headings).size > Math.max(2, posts.length / 2);
}

/** Where a block's first link leads, less its last segment: the same for the profiles of all a site's members. */
function folderLinkedBy(block: Block | undefined): string | undefined {
  let url: string | undefined;
  if (block?.linkChars)
    visitInlines(block, (item) => {
      if (item.type === 'link') url ??= item.url;
    });
  return /^(.+\/\/.+\/.+\/)[^/]+\/?$/.exec(url ?? '')?.[1];
}

/** A thread's opener is a member like those who reply, however long the post. A site sets its own writers apart. */
function opensLikeReply(blocks: Block[], titleId: number, [first, second]: Post[]): boolean {
  const folder = folderLinkedBy(blocks[first?.author ?? -1]);
  if (!first || !folder || folder !== folderLinkedBy(blocks[second?.author ?? -1])) return false;
  const byline = blocks.slice(titleId + 1, Math.min(titleId + 1 + BLOCKS_TO_BYLINE, first.start));
  return byline.some((line) => folderLinkedBy(line) === folder);
}

/** Whether the posts are what the page is for, and not remarks under something else. */
export function isDiscussion(decision: Decision, { posts, certainty, isChat }: Thread): boolean {
  const { survey, type, titleId } = decision;
  const { blocks, declaredTypes } = survey.page;
  const chance = decision.types.thread;
  const [first, last] = [posts[0], posts.at(-1)];
  if (!first || !last) return false;
  if (isChat || chance >= SURE_OF_THREAD) return true;
  const kept = decision.keptSizes();
  const opening = kept.between(Math.min(titleId + 1, first.start), first.start);
  const size = survey.size.between(first.start, last.end);
  const outweighs = certainty > MARKED_BYLINES && size > opening;
  if (chance >= MAYBE_THREAD && outweighs && !isListing(blocks, posts)) return true;
  const isWork = declaredTypes.some((declared) => PUBLISHED_WORK.test(declared));
  if (chance >= HARDLY_THREAD && !isWork && opensLikeReply(blocks, titleId, posts)) return true;
  if (type === 'thread') return opening <= MAX_OPENING_POST_CHARS || !isComment(decision, first);
  if (type === 'product' || posts.length < 3 || isListing(blocks, posts)) return false;
  const fills = opening + kept.between(last.end, blocks.length) < size;
  if (!fills || opening > MAX_OPENING_POST_CHARS / (isWork ? 4 : 1)) return false;
  const spansPage = certainty > MARKED_BYLINES && kept.between(first.start, last.end) > 2 * opening;
  return chance > (spansPage ? 0.002 : certainty > MARKED_BYLINES ? 0.03 : 0.1);
}
