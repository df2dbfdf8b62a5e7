import type { Block, Box } from '../../page/page.ts';
import { say } from '../../page/say.ts';
import * as Attribute from '../attributes.ts';
import type { Draft } from '../draft.ts';
import { onLeave, type Scope } from '../scope.ts';
import * as Within from '../within.ts';
import { joinPieces, type Part, type Parts, type Piece, pieceOf } from './table-parts.ts';
import { asSamples, byIndex, type CellRun, inOrder, isFilled, type RowRun } from './table-rows.ts';

const MAX_SPAN = 1000;
const MAX_CELL_BLOCKS = 6;
const MAX_CELL_CHARS = 700;
const ABOVE_ALL_ROWS = -1;
const ROW_GROUP = /^t(?:head|body|foot)$/;

function indexOf({ element, attributes }: Scope, name: string): number | undefined {
  return (attributes & Attribute.GRID_INDEX && Number(element.getAttribute(name))) || undefined;
}

function span(element: Element, name: string): number {
  const value = Number.parseInt(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`) ?? '', 10);
  // A row span of 0 reaches the end of the table.
  if (value === 0 && name === 'rowspan') return MAX_SPAN;
  return value > 1 ? Math.min(value, MAX_SPAN) : 1;
}

/** Cells are read as ordinary blocks. If the table turns out to hold data, each row's blocks then become one. */
export class TableReader {
  holdsTable = false;
  private rows: RowRun[] = [];
  /** A row that says where it stands may come in pieces: pinned columns, or one for each step of scrolling. */
  private readonly rowsByIndex = new Map<number, RowRun>();
  private readonly piecesRead = new Set<string>();
  private row: RowRun | undefined;
  private readonly scope: Scope;
  private readonly draft: Draft;
  private readonly box: number;
  /** The tables that it is laid out as, if several, and the one that is being read. */
  private readonly parts: Parts | undefined;
  private part: Part | undefined;
  private readonly pieces: Piece[] = [];

  constructor(scope: Scope, draft: Draft, box: number, parts?: Parts) {
    this.scope = scope;
    this.draft = draft;
    this.box = box;
    this.parts = parts;
  }

  /** Goes on in this table if it is one of its parts, and tells whether it is. */
  enterPart({ node }: Scope): boolean {
    const part = this.parts?.get(node);
    this.part = part ?? this.part;
    return !!part;
  }

  get isGrid(): boolean {
    return /grid|table/.test(this.scope.role);
  }

  addRow(scope: Scope): void {
    const { node, parent } = scope;
    const index = this.part ? undefined : indexOf(scope, 'aria-rowindex');
    this.row = (index && this.rowsByIndex.get(index)) || this.newRow(node, parent, index);
    if (this.part) this.pieces.push(pieceOf(this.row, this.part));
    if (index) onLeave(scope, this.leaveRow);
  }

  private newRow(element: Element, parent: Scope | undefined, index: number | undefined): RowRun {
    const row = { element, group: parent && ROW_GROUP.test(parent.tag) ? parent : undefined, cells: [], index };
    this.rows.push(row);
    if (index) this.rowsByIndex.set(index, row);
    return row;
  }

  private readonly leaveRow = (): void => {
    this.row = undefined;
  };

  /** Some grids put their numbered headers in no row. */
  private rowOf(cell: Scope): RowRun | undefined {
    if (this.row || cell.role !== 'columnheader' || !indexOf(cell, 'aria-colindex')) return this.row;
    return (
      this.rowsByIndex.get(ABOVE_ALL_ROWS) ?? this.newRow(cell.parent?.node ?? cell.node, undefined, ABOVE_ALL_ROWS)
    );
  }

  /** Whether the cell has been read, in an earlier piece of its row. */
  hasCell(scope: Scope): boolean {
    const index = indexOf(scope, 'aria-colindex');
    const row = this.rowOf(scope);
    return !!index && !!row?.index && row.cells.some((cell) => cell.index === index && isFilled(cell));
  }

  /** Whether a row without numbered cells has been read. Its pinned part is in another group, and has other text. */
  hasRow({ element, attributes }: Scope): boolean {
    if (!(attributes & Attribute.GRID_INDEX) || element.querySelector('[aria-colindex]')) return false;
    const key = `${element.getAttribute('aria-rowindex')} ${element.textContent}`;
    return this.piecesRead.size === this.piecesRead.add(key).size;
  }

  addEmptyCell(element?: Element): void {
    const start = this.draft.blocks.length;
    const [columns, rows] = element ? [span(element, 'colspan'), span(element, 'rowspan')] : [1, 1];
    if (!this.row?.index)
      this.row?.cells.push({ start, end: start, header: element?.localName === 'th', columns, rows });
  }

  addCell(scope: Scope, isHeader = false): void {
    const { element, tag, role, parent } = scope;
    const start = this.draft.blocks.length;
    const row = this.rowOf(scope);
    const header = isHeader || tag === 'th' || role.endsWith('header') || parent?.parent?.tag === 'thead';
    scope.within = (scope.within & ~Within.CELL) | (header ? Within.HEADER_CELL : Within.DATA_CELL);
    const spans = (scope.attributes & ~Attribute.CLASS) !== 0;
    const cell: CellRun = {
      start,
      end: start,
      header,
      columns: spans ? span(element, 'colspan') : 1,
      rows: spans ? span(element, 'rowspan') : 1,
      index: row?.index ? indexOf(scope, 'aria-colindex') : undefined,
    };
    if (this.rows.length === 1 && spans) {
      const align = /center|right/.exec(
        element.getAttribute('align') ?? /text-align[^;]*/.exec(element.getAttribute('style') ?? '')?.[0] ?? '',
      );
      if (align) cell.align = align[0] as 'center' | 'right';
    }
    row?.cells.push(cell);
    onLeave(scope, () => {
      this.draft.endLine();
      cell.end = this.draft.blocks.length;
    });
  }

  private holdsData(): boolean {
    const { blocks } = this.draft;
    const rows = this.rows.filter((row) => row.cells.some((cell) => cell.end > cell.start));
    const hasHeaders = rows.some((row) => row.cells.some((cell) => cell.header));
    const headed = rows.length > 1 && !!rows[0]?.cells.every((cell) => cell.header || cell.end === cell.start);
    if (/presentation|none/.test(this.scope.role) || (this.holdsTable && !headed)) return false;
    const filled = (cells: CellRun[]): number => cells.filter((cell) => cell.end > cell.start).length;
    if (!rows.some((row) => filled(row.cells) > 1))
      return headed && rows.every((row) => row.cells.every((cell) => cell.end - cell.start < 2));
    if (rows.length < 2 && !hasHeaders) return false;
    const allowance = headed ? 5 : 1;
    return rows.every((row) =>
      row.cells.every(({ start, end }) => {
        if (end - start > MAX_CELL_BLOCKS * allowance) return false;
        let chars = 0;
        for (let index = start; index < end; index++) {
          const { kind, text } = blocks[index] as Block;
          if (!headed && ((kind === 'heading' && end - start > 1) || (kind === 'code' && text.includes('\n'))))
            return false;
          chars += text.length;
        }
        return chars <= MAX_CELL_CHARS * allowance * (hasHeaders ? 2 : 1);
      }),
    );
  }

  /** Whether most rows hold code of several lines, which a cell of Markdown has no good form for. */
  private comparesSamples(): boolean {
    const { blocks } = this.draft;
    const isSample = ({ kind, text }: Block): boolean => kind === 'code' && text.includes('\n');
    const body = this.rows.slice(1);
    const withSamples = body.filter(({ cells }) =>
      cells.some(({ start, end }) => blocks.slice(start, end).some(isSample)),
    );
    return (
      !this.holdsTable &&
      body.length > 0 &&
      2 * withSamples.length > body.length &&
      !!this.rows[0]?.cells.every(({ header }) => header)
    );
  }

  /** Gives whether the table held data. */
  finish(): boolean {
    const { draft } = this;
    draft.endLine();
    const joined = this.parts && joinPieces(this.pieces);
    this.rows = joined?.rows ?? this.rows;
    const isIndexed = this.rowsByIndex.size > 0;
    if (!isIndexed && !this.holdsData()) return false;
    if (joined?.isWhole === false) draft.report('not-drawn', say('pinnedCellsNotDrawn'), say('missingColumns'));
    const arrange = isIndexed || joined ? byIndex : this.comparesSamples() ? asSamples : inOrder;
    const table = draft.boxes[this.box] as Box;
    const read = draft.blocks.splice(table.start);
    const blocksOf = (start: number, end: number): Block[] =>
      end > start ? read.slice(start - table.start, end - table.start) : [];
    for (const block of arrange({
      rows: this.rows,
      blocksOf,
      start: table.start,
      end: table.start + read.length,
      draft,
      scope: this.scope,
    })) {
      block.box = this.box;
      draft.blocks.push(block);
    }
    draft.dropBoxesFrom(this.box + 1);
    if (arrange !== asSamples) table.role = 'table';
    return arrange !== asSamples;
  }
}
