import type { BlockId, Page, PageType } from '../../../../page/page.ts';
import type { TreeElement, TreeNode } from '../../../../page/tree.ts';
import { element } from '../../../../render/element.ts';
import { postsOf, type ShownPost } from './posts.ts';

/** A run of blocks that the reader sets apart, although Markdown has no way to. */
interface Group {
  name: 'post' | 'reply' | 'definition' | 'post-byline' | 'gallery';
  start: BlockId;
  end: BlockId;
  parent?: Group | undefined;
}

const MAX_DEPTH = 12;
const MIN_GALLERY_PICTURES = 3;
const HOLDERS = new Set(['article', 'li', 'blockquote']);
const LISTS = new Set(['ul', 'ol']);

function edgeBlock(node: TreeNode | undefined, side: 0 | -1): BlockId | undefined {
  return typeof node === 'object' ? (node.block ?? edgeBlock(node.children.at(side), side)) : undefined;
}

function postGroups(posts: ShownPost[], name: Group['name']): Group[] {
  return posts.flatMap(({ start, end, byline }): Group[] => [
    { name, start, end },
    ...(byline ? [{ name: 'post-byline' as const, ...byline }] : []),
  ]);
}

/** A shop's pictures go side by side. An article's stay large, since they may be steps or panels to read. */
function galleries({ blocks }: Page, kept: boolean[]): Group[] {
  const runs: BlockId[][] = [[]];
  for (const { id, kind } of blocks.filter((block) => kept[block.id])) {
    if (kind === 'image') runs.at(-1)?.push(id);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs
    .filter((run) => run.length >= MIN_GALLERY_PICTURES)
    .map((run) => ({ name: 'gallery', start: run[0] as BlockId, end: (run.at(-1) as BlockId) + 1 }));
}

/** For each block, the innermost group around it. */
function nest(groups: Group[], blockCount: number): (Group | undefined)[] {
  const waiting = groups.toSorted((first, second) => first.start - second.start || second.end - first.end).reverse();
  const open: Group[] = [];
  return Array.from({ length: blockCount }, (_, id) => {
    while ((open.at(-1)?.end ?? Infinity) <= id) open.pop();
    while (waiting.at(-1)?.start === id) {
      const group = waiting.pop() as Group;
      if (open.length < MAX_DEPTH) open.push(Object.assign(group, { parent: open.at(-1) }));
    }
    return open.at(-1);
  });
}

function regroup(holder: TreeElement, innermost: (Group | undefined)[], outer: Group | undefined): void {
  const { children } = holder;
  const wrappers = new Map<Group | undefined, TreeElement>([[outer, holder]]);
  const wrapperOf = (group: Group | undefined): TreeElement => {
    const known = wrappers.get(group);
    if (known || !group) return known ?? holder;
    const wrapper = element('div', [], { class: group.name });
    wrapperOf(group.parent).children.push(wrapper);
    wrappers.set(group, wrapper);
    return wrapper;
  };
  if (HOLDERS.has(holder.tag)) holder.children = [];
  for (const child of children) {
    if (typeof child === 'string' || 'data-footnotes' in child.attributes) {
      holder.children.push(child);
      continue;
    }
    const last = edgeBlock(child, -1) ?? Infinity;
    let group = innermost[edgeBlock(child, 0) ?? -1];
    while (group && group.end <= last) group = group.parent;
    if (HOLDERS.has(holder.tag)) wrapperOf(group).children.push(child);
    else group = outer;
    if (HOLDERS.has(child.tag) || LISTS.has(child.tag)) regroup(child, innermost, group);
  }
}

/** Wraps posts, bylines, galleries and the descriptions of a definition list in classed `div`s, in place. Gives the authors. */
export function arrange(
  tree: TreeElement,
  page: Page,
  kept: boolean[],
  type: PageType | undefined,
): Set<BlockId | undefined> {
  const { posts, replies } = postsOf(page, kept, type === 'thread');
  const definitions = page.boxes.filter(({ tag }) => tag === 'dd');
  const groups = [
    ...postGroups(posts, 'post'),
    ...postGroups(replies, 'reply'),
    ...(type === 'product' || type === 'collection' ? galleries(page, kept) : []),
    ...definitions.map(({ start, end }): Group => ({ name: 'definition', start, end })),
  ];
  if (groups.length > 0) regroup(tree, nest(groups, page.blocks.length), undefined);
  return new Set([...posts, ...replies].map(({ author }) => author));
}
