import type { TreeElement, TreeNode } from '../../../../page/tree.ts';

/** Above this many parts, the browser lays out only the runs of them that are near the screen. */
const MAX_PARTS_LAID_OUT = 1500;
const PARTS_PER_RUN = 100;

const isList = ({ tag }: TreeElement): boolean => tag === 'ul' || tag === 'ol';

/** A list's items, or the rows under a table's header. */
function entriesOf(node: TreeNode): TreeNode[] {
  if (typeof node === 'string') return [];
  if (node.tag === 'table') return (node.children.at(-1) as TreeElement | undefined)?.children ?? [];
  return isList(node) ? node.children : [];
}

const partsIn = (node: TreeNode): number => entriesOf(node).length || 1;

/** The header again, which stands for no block this time. */
function repeated(head: TreeElement): TreeElement {
  const rows = (head.children as TreeElement[]).map(({ block: _, ...row }) => row);
  return { ...head, children: rows };
}

function piece(whole: TreeElement, from: number): TreeElement {
  const entries = entriesOf(whole).slice(from, from + PARTS_PER_RUN);
  if (isList(whole)) {
    const start = whole.tag === 'ol' && { start: String(Number(whole.attributes.start ?? 1) + from) };
    return { ...whole, attributes: { ...whole.attributes, ...start }, children: entries };
  }
  const heads = whole.children.slice(0, -1) as TreeElement[];
  const body = { ...(whole.children.at(-1) as TreeElement), children: entries };
  return { ...whole, children: [...(from > 0 ? heads.map(repeated) : heads), body] };
}

/** The browser needs all of a list to number it, and all of a table to size its columns, so a very long one is cut up. */
function piecesOf(node: TreeNode): TreeNode[] {
  const parts = partsIn(node);
  if (parts <= MAX_PARTS_LAID_OUT) return [node];
  return Array.from({ length: Math.ceil(parts / PARTS_PER_RUN) }, (_, index) =>
    piece(node as TreeElement, index * PARTS_PER_RUN),
  );
}

/** A long article's top-level nodes in runs. A short one is a single run. */
export function runsOf(nodes: TreeNode[]): TreeNode[][] {
  if (nodes.reduce((sum, node) => sum + partsIn(node), 0) <= MAX_PARTS_LAID_OUT) return [nodes];
  const runs: TreeNode[][] = [];
  let room = 0;
  for (const node of nodes.flatMap(piecesOf)) {
    if (room <= 0) {
      runs.push([]);
      room = PARTS_PER_RUN;
    }
    runs.at(-1)?.push(node);
    room -= partsIn(node);
  }
  return runs;
}
