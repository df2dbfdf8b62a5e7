import type { Tag } from './sheet.ts';

/** A page's part of the structure tree, as pdf.js gives it. */
export interface StructureNode {
  role?: string;
  children?: StructureNode[];
  /** Marked content: the page's reference, then `_mc` and a number. */
  id?: string;
}

const BLOCK = /^(?:P|H[1-6]?|Title|LI|TD|TH|Caption|TOCI|BlockQuote)$/;

/** The block that each piece of a page's marked content belongs to. */
export function tagsOf(root: StructureNode | null, page: number): Map<number, Tag> {
  const tags = new Map<number, Tag>();
  let count = 0;
  const holdsTable = (node: StructureNode): boolean =>
    !!node.children?.some((child) => child.role === 'Table' || holdsTable(child));

  function visit(node: StructureNode, outer: Tag | undefined, row: Tag['cell']): void {
    const { role = '', id, children = [] } = node;
    if (id && outer) tags.set(Number(id.split('_mc')[1]), outer);
    let tag = outer;
    // A table around other tables lays out a page.
    if (role === 'Table') row = holdsTable(node) ? undefined : { table: count++, row: -1, column: 0, isHeader: false };
    else if (role === 'TR' && row) Object.assign(row, { row: row.row + 1, column: 0 });
    else if (BLOCK.test(role) && !(outer && /^H/.test(outer.role))) {
      const isCell = role === 'TD' || role === 'TH';
      const cell = isCell && row ? { ...row, column: row.column++, isHeader: role === 'TH' } : outer?.cell;
      tag = { id: `${page}.${count++}`, role, ...(cell && { cell }) };
    }
    for (const child of children) visit(child, tag, row);
  }

  if (root) visit(root, undefined, undefined);
  return tags;
}
