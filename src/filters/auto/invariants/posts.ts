import type { Post, Span, Thread } from '../../../page/page.ts';
import type { Candidate } from '../candidate.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { isComment, isDiscussion } from './discussion.ts';
import { isBareLink, isControl, isMostlyLinks } from './signs.ts';

const MIN_COMMENT_CERTAINTY = 0.6;

/** Buttons and long quotations of earlier posts sometimes sit inside a post's body. The model judges those. */
function isTrimming(candidate: Candidate, body: Span): boolean {
  const { block, box, region, original, chance } = candidate;
  const { text, kind } = block;
  const { apart } = region;
  if (body.end - body.start === 1 || kind === 'code' || kind === 'row') return false;
  if (!text || (apart && apart.start >= body.start && apart.end - apart.start < body.end - body.start)) return true;
  if (original !== candidate && (text.length > 80 || original.copies > 2)) return true;
  const isProse = box.tag === 'p' || candidate.isIn(Landmark.QUOTE) || box.role === 'item';
  return !isProse && (isMostlyLinks(block) || (text.length < 40 && chance < 0.1));
}

function keepPost(decision: Decision, post: Post, isChat: boolean): void {
  const { body, author, lookalikes } = post;
  if (author !== undefined) decision.candidates[author]?.keep();
  for (const id of lookalikes) decision.candidates[id]?.drop('boilerplate');
  // A wrapper around the whole post may only say that it has a signature.
  if (!isChat && !decision.candidates[body.start]?.isIn(Landmark.SIGNATURE))
    for (const line of decision.within(post))
      if (line.isIn(Landmark.SIGNATURE) && line.block.kind !== 'code') line.drop('boilerplate');
  for (const line of decision.within(body))
    if (!isControl(line) && (isChat || !isTrimming(line, body))) line.keep('content');
}

/** What every post repeats, such as "Reply", is no part of any; nor is a list of other discussions, however long. */
function dropLinksAround({ survey, titleId }: Decision, { posts, isChat }: Thread): void {
  const start = (isChat ? posts[0]?.start : undefined) ?? titleId;
  const end = posts.at(-1)?.end ?? 0;
  for (const line of survey.judged) {
    const { id, block, isKept, original } = line;
    if (block.linkChars + block.controlChars === 0) continue;
    const isClutter =
      id < start || id >= end ? isKept && isBareLink(block) : 2 * original.copies > Math.max(posts.length, 2);
    if (isClutter) line.drop('link-heavy');
  }
}

export function keepDiscussion(decision: Decision): void {
  const { thread } = decision.survey.page;
  if (!thread?.posts.length) return;
  if (!isDiscussion(decision, thread)) {
    if (decision.type === 'thread') decision.type = 'article';
    return;
  }
  decision.type = 'thread';
  for (const post of thread.posts) keepPost(decision, post, thread.isChat);
  dropLinksAround(decision, thread);
}

export function settleComments(decision: Decision): void {
  if (decision.type === 'thread') return;
  // An opinion piece is named as a comment too, and its sections can look like posts with plain bylines.
  const { posts = [], certainty = 0 } = decision.survey.page.thread ?? {};
  const comments = certainty < MIN_COMMENT_CERTAINTY ? [] : posts.filter((post) => isComment(decision, post));
  for (const post of comments) {
    if (decision.keepsComments) keepPost(decision, post, false);
    decision.dropAll(post, 'comment');
  }
  if (comments.length > 0 || !decision.keepsComments) return;
  // A single comment, or unmarked ones, make no run of posts.
  for (const line of decision.undecided()) {
    const isRemark = line.isIn(Landmark.COMMENTS) && !line.isIn(Landmark.FORM | Landmark.ASIDE);
    if (isRemark && line.block.kind !== 'heading' && !isMostlyLinks(line.block) && !isControl(line))
      line.keep('content');
  }
}
