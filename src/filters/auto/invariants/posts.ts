import { visitInlines } from '../../../page/inline.ts';
import type { Block, Box, Post, Thread } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { isBareLink, isControl, isMostlyLinks } from './signs.ts';

/** More text than this above the posts is an article, not the post that opens a thread. */
const MAX_OPENING_POST_CHARS = 700;
const SURE_OF_THREAD = 0.85;
/** Losing a thread's replies is far worse than keeping an article's comments. */
const MAYBE_THREAD = 0.3;
const HARDLY_THREAD = 0.05;
const BLOCKS_TO_BYLINE = 4;
const MARKED_BYLINES = 0.7;
const MIN_COMMENT_CERTAINTY = 0.6;
const PUBLISHED_WORK = /^(?:newsarticle|blogposting|article|product|recipe)$/;

const isComment = (decision: Decision, { body }: Post): boolean =>
  (decision.factsOf(decision.blocks[body.start] as Block).landmarks & Landmark.COMMENTS) !== 0;

/** Signatures, buttons and long quotations of earlier posts sometimes sit inside a post's body. The model judges those. */
function isTrimming(decision: Decision, block: Block, { body }: Post): boolean {
  const { survey, boxes, chances } = decision;
  const { id, text, kind } = block;
  if (isControl(decision, block)) return true;
  if (body.end - body.start === 1 || kind === 'code' || kind === 'row') return false;
  if (/signature/i.test(`${boxes[block.box]?.names} ${boxes[boxes[block.box]?.parent ?? 0]?.names}`)) return true;
  const { apart, landmarks, naming } = decision.factsOf(block);
  const { start, end } = boxes[apart] as Box;
  if (!text || (start >= body.start && end - start < body.end - body.start)) return true;
  if (survey.firstCopy[id] !== id && (text.length > 80 || (survey.copies[id] as number) > 2)) return true;
  const isProse = naming.tag === 'p' || (landmarks & Landmark.QUOTE) !== 0 || boxes[block.box]?.role === 'item';
  return !isProse && (isMostlyLinks(block) || (text.length < 40 && (chances[id] as number) < 0.1));
}

function keepPost(decision: Decision, post: Post, isChat: boolean): void {
  const { body, author, lookalikes } = post;
  if (author !== undefined) decision.keep(author);
  for (const id of lookalikes) decision.drop({ start: id, end: id + 1 }, 'boilerplate');
  for (const block of decision.blocks.slice(body.start, body.end))
    if (isChat ? !isControl(decision, block) : !isTrimming(decision, block, post)) decision.keep(block.id, 'content');
}

/** Listings repeat a byline too, but under headings that each lead to another page. */
function isListing({ blocks }: Decision, posts: Post[]): boolean {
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
function opensLikeReply({ blocks, survey: { title } }: Decision, posts: Post[]): boolean {
  const folders = posts.slice(0, 2).map(({ author = -1 }) => folderLinkedBy(blocks[author]));
  const byline = blocks.slice(title + 1, Math.min(title + 1 + BLOCKS_TO_BYLINE, (posts[0] as Post).start));
  return !!folders[0] && folders[0] === folders[1] && byline.some((line) => folderLinkedBy(line) === folders[0]);
}

/** Whether the posts are what the page is for, and not remarks under something else. */
function isDiscussion(decision: Decision, { posts, certainty, isChat }: Thread): boolean {
  const { survey, blocks, type, threadChance } = decision;
  if (isChat || threadChance >= SURE_OF_THREAD) return true;
  const kept = decision.keptSizes();
  const [first, last] = [posts[0] as Post, posts.at(-1) as Post];
  const opening = kept.between(Math.min(survey.title + 1, first.start), first.start);
  const outweighs = certainty > MARKED_BYLINES && survey.size.between(first.start, last.end) > opening;
  if (threadChance >= MAYBE_THREAD && outweighs && !isListing(decision, posts)) return true;
  const isWork = survey.page.declaredTypes.some((declared) => PUBLISHED_WORK.test(declared));
  if (threadChance >= HARDLY_THREAD && !isWork && opensLikeReply(decision, posts)) return true;
  if (type === 'thread') return opening <= MAX_OPENING_POST_CHARS || !isComment(decision, first);
  if (type === 'product' || posts.length < 3 || isListing(decision, posts)) return false;
  const fills = opening + kept.between(last.end, blocks.length) < survey.size.between(first.start, last.end);
  if (!fills || opening > MAX_OPENING_POST_CHARS / (isWork ? 4 : 1)) return false;
  const spansPage = certainty > MARKED_BYLINES && kept.between(first.start, last.end) > 2 * opening;
  return threadChance > (spansPage ? 0.002 : certainty > MARKED_BYLINES ? 0.03 : 0.1);
}

export function keepDiscussion(decision: Decision): void {
  const { thread } = decision.survey.page;
  if (!thread?.posts.length) return;
  if (!isDiscussion(decision, thread)) {
    if (decision.type === 'thread') decision.type = 'article';
    return;
  }
  decision.type = 'thread';
  const { posts, isChat } = thread;
  for (const post of posts) keepPost(decision, post, isChat);
  dropLinksAround(decision, thread);
}

/** What every post repeats, such as "Reply", is no part of any; nor is a list of other discussions, however long. */
function dropLinksAround(decision: Decision, { posts, isChat }: Thread): void {
  const { blocks, survey, kept } = decision;
  const [start, end] = [isChat ? (posts[0] as Post).start : survey.title, (posts.at(-1) as Post).end];
  for (const id of survey.judged) {
    const block = blocks[id] as Block;
    if (block.linkChars + block.controlChars === 0) continue;
    const isClutter =
      id < start || id >= end
        ? kept[id] && isBareLink(block)
        : 2 * (survey.copies[id] as number) > Math.max(posts.length, 2);
    if (isClutter) decision.drop({ start: id, end: id + 1 }, 'link-heavy');
  }
}

export function settleComments(decision: Decision): void {
  if (decision.type === 'thread') return;
  // An opinion piece is named as a comment too, and its sections can look like posts with plain bylines.
  const { posts = [], certainty = 0 } = decision.survey.page.thread ?? {};
  const comments = certainty < MIN_COMMENT_CERTAINTY ? [] : posts.filter((post) => isComment(decision, post));
  for (const post of comments) {
    if (decision.keepsComments) keepPost(decision, post, false);
    decision.drop(post, 'comment');
  }
  if (comments.length > 0 || !decision.keepsComments) return;
  // A single comment, or unmarked ones, make no run of posts.
  for (const block of decision.undecided()) {
    const place = decision.factsOf(block).landmarks & (Landmark.COMMENTS | Landmark.FORM | Landmark.ASIDE);
    if (place === Landmark.COMMENTS && block.kind !== 'heading' && !isMostlyLinks(block) && !isControl(decision, block))
      decision.keep(block.id, 'content');
  }
}
