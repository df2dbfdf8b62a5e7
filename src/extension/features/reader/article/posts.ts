import type { Block, BlockId, Page, Post, Span } from '../../../../page/page.ts';

/** A post of a thread, a turn of a chat or a nested reply, as the reader sets it. */
export interface ShownPost extends Span {
  /** The short lines that say who wrote it, and when. */
  byline: Span | undefined;
  author: BlockId | undefined;
}

const MAX_BYLINE_CHARS = 120;

function shown({ start, end, body, author }: Post, blocks: Block[], kept: boolean[]): ShownPost {
  if (author === undefined) return { start, end, author, byline: undefined };
  const isShort = ({ id, text, kind }: Block): boolean =>
    !kept[id] || (text.length <= MAX_BYLINE_CHARS && kind !== 'row');
  const leads = author < body.start && blocks.slice(start, body.start).every(isShort);
  return { start, end, author, byline: leads ? { start, end: body.start } : { start: author, end: author + 1 } };
}

export function postsOf(
  { thread, blocks }: Page,
  kept: boolean[],
  isThread: boolean,
): { posts: ShownPost[]; replies: ShownPost[] } {
  if (!thread) return { posts: [], replies: [] };
  // A reply is set inside the post that it answers, and not again as a post of its own.
  const isNested = new Uint8Array(blocks.length);
  for (const { start, end } of thread.replies) if (!isNested[start]) isNested.fill(1, start, end);
  const posts = isThread || thread.isChat ? thread.posts.filter(({ start }) => !isNested[start]) : [];
  // The post that opens a branch reaches as far as the replies that follow it.
  const reachOf = ({ end }: Post): BlockId => {
    let reach = end;
    while (isNested[reach]) reach++;
    return reach;
  };
  return {
    posts: posts.map((post) => shown({ ...post, end: reachOf(post) }, blocks, kept)),
    replies: thread.replies.map((reply) => shown(reply, blocks, kept)),
  };
}
