import { plainText, visitInlines } from '../../page/inline.ts';
import type { Block, Box } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import type { BoxFacts } from './boxes.ts';
import * as Landmark from './landmarks.ts';
import type { Survey } from './survey.ts';

/** One message of a thread: the blocks of its body, and the one that names its author. */
export interface Post {
  start: number;
  end: number;
  box: number;
  author: number | undefined;
}

export interface Thread {
  posts: Post[];
  /** 1 where every byline is marked as one, and 0.5 where they only look it. */
  certainty: number;
}

const AUTHOR_NAME = /author|user|nick|poster|creator|byline|member|handle|\bfn\b/i;
const PROFILE_LINK = /\/(?:u|users?|members?|profiles?|people|authors?)(?:[/?.]|list)|\/[@~]\w/i;
const MAX_BYLINE_CHARS = 120;
const BLOCKS_SEARCHED = 14;
const CANDIDATES_TRIED = 4;

/** From 3 for a link to a profile, down to 1 for a block that is merely short enough to be a name. */
function bylineStrength({ page }: Survey, block: Block, isRepeated: boolean): number {
  // An avatar without a picture shows one or two initials.
  if (
    block.text.length < 3 ||
    block.text.length > MAX_BYLINE_CHARS ||
    /^edited /.test(block.text) ||
    block.kind === 'code' ||
    /^[\d\s#.,+-]*$/.test(block.text)
  )
    return 0;
  let linksToProfile = false;
  if (block.linkChars > 0)
    visitInlines(block, (item) => {
      linksToProfile ||= item.type === 'link' && plainText(item.content) !== '' && PROFILE_LINK.test(item.url);
    });
  if (linksToProfile) return 3;
  if (AUTHOR_NAME.test(`${block.names} ${page.boxes[block.box]?.names}`)) return 2;
  if (isRepeated || block.text.length > 60 || block.kind === 'heading') return 0;
  const opensWithName = typeof block.content[0] === 'object' && block.content.length > 1;
  return opensWithName && /\d/.test(block.text) ? 1.5 : 1;
}

/** Runs of blocks in boxes of one kind, for each kind that recurs. */
function recurringRuns({ page, facts, surveyed, namings }: Survey, from: number): Post[][] {
  const { boxes } = page;
  const byKind = new Map<number, Post[]>();
  for (let at = 0; at < surveyed.length; at++) {
    const box = surveyed[at] as number;
    const { start, end, names, parent, tag } = boxes[box] as Box;
    if (start < from) continue;
    const { landmarks, isMenu, naming } = facts[box] as BoxFacts;
    if (landmarks & (Landmark.NAV | Landmark.ASIDE | Landmark.DIALOG) || isMenu || (tag.length === 2 && tag[0] === 'h'))
      continue;
    const key =
      naming.kind + (names && names[0] !== '#' ? 0 : ((facts[parent] as BoxFacts).naming.kind + 1) * namings.length);
    const runs = byKind.get(key);
    const last = runs?.[runs.length - 1];
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (runs) runs.push({ start, end, box, author: undefined });
    else byKind.set(key, [{ start, end, box, author: undefined }]);
  }
  return [...byKind.values()].filter((runs) => runs.length > 1);
}

/** Looks for each author inside the largest box that holds no earlier post, first above the body and then below. */
function findAuthors(survey: Survey, posts: Post[], isRepeated: (block: Block) => boolean): number {
  const { blocks, boxes } = survey.page;
  let strength = 0;
  posts.forEach((post, index) => {
    const floor = Math.max(posts[index - 1]?.end ?? survey.title + 1, post.start - BLOCKS_SEARCHED);
    const ceiling = Math.min(posts[index + 1]?.start ?? blocks.length, post.end + BLOCKS_SEARCHED);
    let frame = boxes[post.box] as Box;
    for (let outer = boxes[frame.parent]; outer && outer.start >= floor; outer = boxes[outer.parent]) frame = outer;
    const around = [
      ...blocks.slice(frame.start, post.start),
      ...blocks.slice(post.end, Math.max(post.end, Math.min(frame.end, ceiling))),
    ];
    let best = 0;
    for (const block of around) {
      const own = bylineStrength(survey, block, isRepeated(block));
      // A marked byline above the body outranks any below it, where an editor's name may come before the author's.
      const isSettled = best >= 2 && (post.author as number) < post.start && block.id >= post.end;
      if (own > best && !isSettled && !blocks[block.id - 1]?.text.startsWith('edited ')) {
        best = own;
        post.author = block.id;
      }
    }
    strength += Math.min(best, 2);
  });
  return strength / (2 * posts.length);
}

/** Finds posts by their structure: bodies of one kind, each with a byline beside it. */
export function findPosts(survey: Survey, from: number): Thread | undefined {
  const prose = Totals.of(survey.page.blocks, ({ id, text, linkChars }) =>
    text.length < 15 || (survey.copies[id] as number) > 2 ? 0 : text.length - linkChars,
  );
  // Each block costs a little, so that of two nested kinds the one without the trimmings wins.
  const worth = (posts: Post[]): number =>
    posts.reduce((sum, { start, end }) => {
      const chars = prose.between(start, end) - 8 * (end - start);
      return chars > 0 ? sum + chars ** 0.7 : sum;
    }, 0);
  const candidates = recurringRuns(survey, from)
    .map((posts) => ({ posts, worth: worth(posts) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, CANDIDATES_TRIED);
  let best: (Thread & { merit: number }) | undefined;
  for (const { posts, worth } of candidates) {
    if (worth <= (best?.merit ?? 0)) break;
    const certainty = findAuthors(
      survey,
      posts,
      (block) => (survey.copies[block.id] as number) > Math.max(1, 0.6 * posts.length),
    );
    const merit = worth * certainty;
    if (certainty >= 0.4 && merit > (best?.merit ?? 0)) best = { posts, certainty, merit };
  }
  return best;
}
