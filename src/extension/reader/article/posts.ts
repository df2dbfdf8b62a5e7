import { surveyOf } from '../../../filters/auto/survey.ts';
import type { Block, BlockId, Box, Page } from '../../../page/page.ts';

interface Span {
  start: BlockId;
  end: BlockId;
}

/** A post of a thread, a turn of a chat or a nested reply. */
export interface Post extends Span {
  /** The short lines that say who wrote it, and when. */
  byline: Span | undefined;
  author: BlockId | undefined;
}

const MAX_BYLINE_CHARS = 120;

const alone = (id: BlockId): Span => ({ start: id, end: id + 1 });

/** `auto` finds each post's body and author. The post is the largest box around them that holds no other. */
function threadPosts(page: Page, kept: boolean[]): Post[] {
  const { blocks, boxes } = page;
  const { thread, title } = surveyOf(page);
  const found = thread?.posts ?? [];
  const isShort = ({ id, text, kind }: Block): boolean =>
    !kept[id] || (text.length <= MAX_BYLINE_CHARS && kind !== 'row');
  let floor = title + 1;
  return found.map((body, index) => {
    const { author } = body;
    const next = found[index + 1];
    const ceiling = Math.min(next?.start ?? blocks.length, next?.author ?? blocks.length);
    let frame = boxes[body.box] as Box;
    for (
      let outer = boxes[frame.parent];
      outer && outer.start >= floor && outer.end <= ceiling;
      outer = boxes[outer.parent]
    ) {
      frame = outer;
    }
    const start = Math.max(floor, Math.min(frame.start, author ?? Infinity));
    const end = Math.max(frame.end, body.end, (author ?? 0) + 1);
    floor = end;
    const leads = author !== undefined && author < body.start && blocks.slice(start, body.start).every(isShort);
    return {
      start,
      end,
      author,
      byline: leads ? { start, end: body.start } : author === undefined ? undefined : alone(author),
    };
  });
}

/** A chat names each speaker in a box of its own, and the turn runs to the next. */
function turns({ boxes, blocks }: Page): Post[] {
  const speakers = boxes.filter(({ role }) => role === 'speaker');
  return speakers.map(({ start }, index) => ({
    start,
    end: speakers[index + 1]?.start ?? blocks.length,
    byline: alone(start),
    author: start,
  }));
}

/** Capture makes a quote of each reply that opens with a byline, after at most a picture. */
function replies({ boxes, blocks }: Page): Post[] {
  return boxes
    .filter(({ role, tag }) => role === 'quote' && tag !== 'blockquote')
    .map(({ start, end }) => {
      const author = blocks[start]?.kind === 'image' ? start + 1 : start;
      return { start, end, author, byline: { start, end: author + 1 } };
    });
}

export function postsOf(page: Page, kept: boolean[], isThread: boolean): { posts: Post[]; replies: Post[] } {
  const chat = turns(page);
  const nested = replies(page);
  const posts = chat.length === 0 && isThread ? threadPosts(page, kept) : chat;
  // A reply is set inside the post that it answers, and not again as a post of its own.
  const isNested = new Uint8Array(page.blocks.length);
  for (const { start, end } of nested) if (!isNested[start]) isNested.fill(1, start, end);
  return { posts: posts.filter(({ start }) => !isNested[start]), replies: nested };
}
