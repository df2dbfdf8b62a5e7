import type { Block, Box } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';
import { findPosts, type Post, type Thread } from '../posts.ts';
import { notableBoxes } from '../survey.ts';

const COMMENTS = /(?:^|[^a-z])(?:comments?|kommentare?|disqus|replies|discussion|responses)(?![a-z])|[a-z]Comment/;
/** More text than this above the comments is an article, not the post that opens a thread. */
const MAX_OPENING_POST_CHARS = 700;
const SURE_OF_THREAD = 0.85;
const PUBLISHED_WORK = /^(?:newsarticle|blogposting|article|product|recipe)$/;

/** Signatures, buttons and long quotations of earlier posts sometimes sit inside a post's body. The model judges those. */
function isTrimming({ survey, boxes, chances }: Decision, block: Block, blocksInPost: number): boolean {
  if (blocksInPost === 1) return false;
  const { id, text, linkChars, controlChars } = block;
  if (
    !text ||
    (survey.copies[id] as number) > 2 ||
    controlChars > 0 ||
    (survey.firstCopy[id] !== id && text.length > 80)
  )
    return true;
  const box = boxes[block.box] as Box;
  const isProse = box.tag === 'p' || block.kind === 'code' || box.role === 'item';
  return (
    (chances[id] as number) < (isProse ? 0.02 : 0.15) ||
    (linkChars > text.length / 2 && !isProse) ||
    /signature/i.test(`${box.names} ${boxes[box.parent]?.names}`)
  );
}

function keepPosts(decision: Decision, posts: Post[]): void {
  for (const { start, end, author } of posts) {
    for (const block of decision.blocks.slice(start, end)) {
      if (!isTrimming(decision, block, end - start)) decision.set(block.id, block.id + 1, true, 'content');
    }
    if (author !== undefined) decision.set(author, author + 1, true, 'context');
  }
}

/** In a chat, each turn runs from its speaker's label to the end of the box that the label opens. */
function keepTurns(decision: Decision): boolean {
  const labels = notableBoxes(decision.survey).filter((box) => box.role === 'speaker');
  if (labels.length < 2) return false;
  for (const label of labels) {
    const turn = decision.boxes[label.parent] as Box;
    const isOwnBox = !labels.some((other) => other !== label && other.parent === label.parent);
    for (const block of decision.blocks.slice(label.start, isOwnBox ? turn.end : label.end + 1)) {
      if (block.controlChars < block.text.length || !block.text) decision.set(block.id, block.id + 1, true, 'content');
    }
  }
  return true;
}

/** The outermost boxes below the title that are named as comments. */
function commentSections({ survey }: Decision): Box[] {
  const sections: Box[] = [];
  for (const box of notableBoxes(survey)) {
    if (box.start <= survey.title || box.start < (sections.at(-1)?.end ?? 0) || box.end - box.start < 2 || !box.names)
      continue;
    if (
      COMMENTS.test(box.names) &&
      !/(?:has|no|with|allow)[-_]comments|comments[-_](?:open|closed|enabled)/.test(box.names)
    )
      sections.push(box);
  }
  return sections;
}

/** Listings repeat a byline too, but under headings that each lead to another page. */
function isListing({ blocks }: Decision, posts: Post[]): boolean {
  const headings = posts.flatMap(
    ({ start }) =>
      blocks.slice(Math.max(0, start - 3), start + 1).find((block) => block.level && block.linkChars > 0)?.text ?? [],
  );
  return new Set(headings).size > Math.max(2, posts.length / 2);
}

/** Whether the posts are what the page is for, and not remarks under something else. */
function isThread(decision: Decision, { posts, certainty }: Thread, threadChance: number): boolean {
  if (decision.type === 'thread') return true;
  const { survey, blocks } = decision;
  if (decision.type === 'product' || posts.length < 3 || isListing(decision, posts)) return false;
  const [start, end] = [posts[0]?.start ?? 0, posts.at(-1)?.end ?? 0];
  const isWork = survey.page.declaredTypes.some((type) => PUBLISHED_WORK.test(type));
  const opening = decision.keptSize(survey.title + 1, start);
  const fills = opening + decision.keptSize(end, blocks.length) < survey.size.between(start, end);
  if (!fills || opening > MAX_OPENING_POST_CHARS / (isWork ? 4 : 1)) return false;
  const spansPage =
    certainty > 0.7 && posts.every(({ author }) => author !== undefined) && decision.keptSize(start, end) > 2 * opening;
  return threadChance > (spansPage ? 0 : certainty > 0.8 ? 0.02 : 0.1);
}

function keepThread(decision: Decision, posts: Post[]): void {
  const { survey, blocks } = decision;
  keepPosts(decision, posts);
  // What every post repeats, such as "Reply" and "Report", is no part of any.
  for (const { id, linkChars, controlChars } of blocks.slice(survey.title + 1, (posts.at(-1)?.end ?? 0) + 4)) {
    if ((survey.copies[id] as number) > posts.length / 2 && linkChars + controlChars > 0)
      decision.set(id, id + 1, false, 'boilerplate');
  }
}

function settleComments(decision: Decision, sections: Box[], keepComments: boolean): void {
  const found = sections[0] && findPosts(decision.survey, sections[0].start);
  if (!found || found.certainty <= 0.6) return;
  for (const { start, end } of sections) {
    const comments = found.posts.filter((post) => post.start >= start && post.end <= end);
    if (keepComments) keepPosts(decision, comments);
    if (comments.length > 0) decision.set(start, end, false, 'comment');
  }
}

/** A thread keeps every post with its author. Under an article, posts are comments, and the reader's choice. */
export function mendThreads(decision: Decision, threadChance: number, keepComments: boolean): void {
  const { thread, title } = decision.survey;
  if (keepTurns(decision)) {
    decision.type = 'thread';
    return;
  }
  const sections = commentSections(decision);
  // Where the model is in doubt, a long text above a section of comments, and no post among it, is an article.
  const firstComment = sections[0]?.start ?? 0;
  const followsArticle =
    (thread?.posts[0]?.start ?? 0) >= firstComment &&
    decision.keptSize(title + 1, firstComment) > MAX_OPENING_POST_CHARS;
  if (decision.type === 'thread' && followsArticle && threadChance < SURE_OF_THREAD) decision.type = 'article';
  if (thread && isThread(decision, thread, threadChance)) {
    decision.type = 'thread';
    keepThread(decision, thread.posts);
  } else if (decision.type !== 'thread') {
    settleComments(decision, sections, keepComments);
  }
}
