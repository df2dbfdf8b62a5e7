import type { Box } from '../page/page.ts';
import { calloutKind, settleCalloutTitle } from './constructs/callout.ts';
import { Grid } from './constructs/grid.ts';
import { TableReader } from './constructs/table.ts';
import { findParts, type Parts } from './constructs/table-parts.ts';
import type { Draft } from './draft.ts';
import { onLeave, type Scope } from './scope.ts';
import * as Trait from './traits.ts';
import * as Within from './within.ts';

interface OpenList {
  /** The next item's number; absent in a bulleted list. */
  next: number | undefined;
  step: number;
}

const SIGNATURE = /(?:^| )sig(?:nature)?(?: |$)/;

const TAG_BY_ROLE: Record<string, string> = {
  list: 'ul',
  listitem: 'li',
  table: 'table',
  grid: 'table',
  treegrid: 'table',
  row: 'tr',
  cell: 'td',
  gridcell: 'td',
  columnheader: 'td',
  rowheader: 'td',
  blockquote: 'blockquote',
  figure: 'figure',
  heading: 'h2',
  term: 'dt',
};

/** The tag that an element behaves as, given its ARIA role. */
export function structuralTag({ tag, role, element, traits }: Scope): string {
  if (traits & Trait.GRID_CELL) return 'td';
  // Some forums mark a whole comment as a heading, so that screen readers can jump to it.
  if (role === 'heading' && element.firstElementChild?.localName === 'p') return tag;
  return role &&
    (tag === 'div' || tag === 'span' || tag === 'p' || tag.includes('-')) &&
    Object.hasOwn(TAG_BY_ROLE, role)
    ? (TAG_BY_ROLE[role] as string)
    : tag;
}

function integer(value: string | null): number | undefined {
  const number = Number.parseInt(value ?? '', 10);
  return Number.isSafeInteger(number) ? number : undefined;
}

function hasNumberedItems(list: Element): boolean {
  return /list-style[\w-]*: *decimal/.test(list.firstElementChild?.getAttribute('style') ?? '');
}

/** Gives boxes their roles: lists and their numbers, tables, quotes, figures and callouts. */
export class Structure {
  private list: OpenList = { next: undefined, step: 1 };
  private readonly tables: TableReader[] = [];
  private readonly grids = new Map<Scope | undefined, Grid>();
  private inCallout = false;
  private readonly draft: Draft;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** Items and cells outside a selection still take their numbers and places. */
  passBy(element: Element, tag: string): void {
    if (tag === 'li') this.countItem(element);
    else if (tag === 'td' || tag === 'th' || /cell$|header$/.test(element.getAttribute('role') ?? ''))
      this.table?.addEmptyCell(element);
  }

  countItem(element: Element): number | undefined {
    const { list } = this;
    // Editors keep bullets and numbers in one list.
    if (list.next === undefined || element.getAttribute('data-list') === 'bullet') return undefined;
    const number = integer(element.getAttribute('value')) ?? list.next;
    list.next = number + list.step;
    return number;
  }

  open(scope: Scope, tag: string, box: Box): void {
    switch (tag) {
      case 'li':
        box.role = 'item';
        if (this.list.next !== undefined) box.number = this.countItem(scope.element);
        return;
      case 'h1':
      case 'h2':
      case 'h3':
      case 'h4':
      case 'h5':
      case 'h6': {
        const level = (tag !== scope.tag && integer(scope.element.getAttribute('aria-level'))) || Number(tag[1]);
        scope.within = Within.ofKind(scope.within, Within.HEADING | Within.LINE, Math.min(Math.max(level, 1), 6));
        return;
      }
      case 'dt':
      case 'summary':
        scope.within = Within.ofKind(scope.within, Within.TERM | Within.LINE);
        if (SIGNATURE.test(scope.names)) this.draft.line.openUntilLeft(scope, 'code');
        return;
      case 'figcaption':
      case 'caption':
        scope.within = Within.ofKind(scope.within, Within.CAPTION);
        return;
      case 'ul':
      case 'ol':
      case 'menu':
        this.openList(scope, box);
        return;
      case 'details':
        if (!scope.element.hasAttribute('open')) scope.within |= Within.CLOSED_DETAILS;
        break;
      case 'table':
        // A grid may be laid out as several tables: its header, its pinned columns and its body.
        if (/presentation|none/.test(scope.role) && this.table?.isGrid && !(scope.within & Within.CELL)) return;
        if (!this.table?.enterPart(scope) && !this.openParts(scope)) this.openTable(scope);
        return;
      case 'tr':
        this.table?.addRow(scope);
        return;
      case 'td':
      case 'th':
        this.addCell(scope);
        return;
      case 'figure':
        box.role = 'figure';
        return;
      case 'blockquote':
        box.role = 'quote';
    }
    if (scope.traits & Trait.CAPTION) scope.within = Within.ofKind(scope.within, Within.CAPTION);
    if (scope.traits & Trait.CALLOUT && !this.inCallout) this.openCallout(scope, box);
  }

  /** A grid is known only by its first cell, when the element around it is already open. */
  openGrid(first: Scope): void {
    const grid = Grid.openedBy(first);
    const holder = first.parent;
    if (!grid || !holder) return;
    this.grids.set(holder, grid);
    this.openTable(holder);
    holder.traits |= Trait.GRID;
    first.traits |= Trait.GRID_CELL;
  }

  /** The table that the walk is in. */
  get table(): TableReader | undefined {
    return this.tables.at(-1);
  }

  private addCell(scope: Scope): void {
    const { table } = this;
    if (table && scope.traits & Trait.GRID_CELL) this.grids.get(scope.parent)?.addCell(table, scope);
    else table?.addCell(scope);
  }

  private openList(scope: Scope, box: Box): void {
    const { element } = scope;
    box.role = 'list';
    const reversed = scope.tag === 'ol' && element.hasAttribute('reversed');
    const start =
      scope.tag === 'ol' || (!(scope.within & Within.MENU) && hasNumberedItems(element))
        ? (integer(element.getAttribute('start')) ?? (reversed ? element.children.length : 1))
        : undefined;
    const outer = this.list;
    if (start === undefined && outer.next === undefined) return;
    this.list = { next: start, step: reversed ? -1 : 1 };
    onLeave(scope, () => {
      this.list = outer;
    });
  }

  /** Opens one table for all the parts of a grid, around them, if this is the first. Tells whether it is. */
  private openParts(first: Scope): boolean {
    const { boxes, blocks } = this.draft;
    const { holder, parts } = findParts(first) ?? {};
    if (holder?.edge !== 'block') return false;
    let { box } = this.draft;
    for (let inner = first; inner !== holder; inner = inner.parent as Scope)
      if (inner.edge === 'block') box = (boxes[box] as Box).parent;
    // Text before the first part would have no place in the table.
    if (boxes[box]?.start !== blocks.length) return false;
    return this.openTable(holder, box, parts).enterPart(first);
  }

  private openTable(scope: Scope, box = this.draft.box, parts?: Parts): TableReader {
    const table = new TableReader(scope, this.draft, box, parts);
    this.tables.push(table);
    onLeave(scope, () => {
      this.tables.pop();
      const outer = this.table;
      if ((table.finish() || table.holdsTable) && outer) outer.holdsTable = true;
    });
    return table;
  }

  private openCallout(scope: Scope, box: Box): void {
    const kind = calloutKind(scope);
    if (!kind) return;
    box.role = 'callout';
    box.callout = kind;
    this.inCallout = true;
    onLeave(scope, () => {
      this.inCallout = false;
      this.draft.endLine();
      settleCalloutTitle(this.draft, box);
    });
  }
}
