import type { Scope } from '../scope.ts';
import { safely } from '../unshadow.ts';
import { type CellRun, emptyCell, isFilled, type RowRun } from './table-rows.ts';

// To keep its header or some columns in view, a grid is laid out as several tables that touch: side by side in lanes,
// and one above another in bands.

export interface Part {
  lane: number;
  band: number;
  /** The box that scrolls it, or the table itself. */
  pane: Element;
}

export type Parts = Map<Element, Part>;

/** One table's share of a row. */
export interface Piece {
  row: RowRun;
  part: Part;
  /** From the start of its pane's content, so that scrolling does not change it. */
  top: number;
}

const MAX_PARTS = 9;
const MAX_LEVELS = 8;
const ALIGNED_PX = 4;

/** What shows of a table. */
interface Tile {
  table: HTMLTableElement;
  pane: Element;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const isHeader = (table: Element): boolean => !table.querySelector('td');
const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= ALIGNED_PX;

/** Reads no style and no geometry, since every table is asked. */
function mayBeFirstPart({ element }: Scope): boolean {
  if (isHeader(element)) return true;
  let next: Element | null = element;
  while (next && !safely(next).nextElementSibling && !safely(next).previousElementSibling)
    next = safely(next).parentElement;
  next = next && safely(next).nextElementSibling;
  while (next?.localName === 'div' && next.childElementCount === 1) next = next.firstElementChild;
  return next?.localName === 'table';
}

function tileOf(table: HTMLTableElement, holder: Scope): Tile {
  let { left, right, top, bottom } = table.getBoundingClientRect();
  let pane: Element = table;
  for (let outer = table.parentElement; outer && outer !== holder.node; outer = safely(outer).parentElement) {
    if ((holder.source.view as Window).getComputedStyle(outer).overflowX === 'visible') continue;
    const clip = safely(outer).getBoundingClientRect();
    [left, right] = [Math.max(left, clip.left), Math.min(right, clip.right)];
    [top, bottom] = [Math.max(top, clip.top), Math.min(bottom, clip.bottom)];
    if (pane === table || safely(outer).scrollHeight > safely(outer).clientHeight) pane = outer;
  }
  return { table, pane, left, right, top, bottom };
}

function areSideBySide(one: Tile, other: Tile): boolean {
  const [rows, otherRows] = [one.table.rows, other.table.rows];
  const topOf = (all: typeof rows): number => all[all.length - 1]?.getBoundingClientRect().top ?? 0;
  return (
    isNear(Math.min(one.right, other.right), Math.max(one.left, other.left)) &&
    (isHeader(one.table)
      ? isHeader(other.table)
      : rows.length === otherRows.length && isNear(topOf(rows), topOf(otherRows)))
  );
}

/** The parts that these tables are, if they tile a rectangle, one of them scrolls, and only the top band is a header. */
function partsOf(tiles: Tile[]): Parts | undefined {
  const starts = (side: 'left' | 'top'): number[] =>
    tiles.map((tile) => tile[side]).filter((at, index, all) => all.findIndex((other) => isNear(at, other)) === index);
  const [lefts, tops] = [starts('left'), starts('top').sort((above, below) => above - below)];
  if (lefts.length * tops.length !== tiles.length || tiles.every(({ table, pane }) => pane === table)) return undefined;
  const parts: Parts = new Map();
  const at = (lane: number, band: number): Tile | undefined =>
    tiles.find(({ left, top }) => isNear(left, lefts[lane] ?? Number.NaN) && isNear(top, tops[band] ?? Number.NaN));
  for (const band of tops.keys()) {
    for (const lane of lefts.keys()) {
      const [tile, before, above] = [at(lane, band), at(lane - 1, band), at(lane, band - 1)];
      if (!tile || tile.table.querySelector('table') || (before && !areSideBySide(before, tile))) return undefined;
      // The first body touches its header. Totals may stand lower, at the foot of a grid with few rows.
      if (above && (tile.table.tHead || (band === 1 && !(isHeader(above.table) && isNear(above.bottom, tile.top)))))
        return undefined;
      parts.set(tile.table, { lane, band, pane: tile.pane });
    }
  }
  return parts;
}

/** The grid that this table is the first part of, with the element around all its parts. */
export function findParts(first: Scope): { holder: Scope; parts: Parts } | undefined {
  if (!first.source.view || first.tag !== 'table' || !mayBeFirstPart(first)) return undefined;
  let found: { holder: Scope; parts: Parts } | undefined;
  let holder = first.parent;
  for (let level = 0; holder?.tag === 'div' && level < MAX_LEVELS; level++, holder = holder.parent) {
    const around = holder;
    const tables = holder.element.getElementsByTagName('table');
    if (tables[0] !== first.node || tables[MAX_PARTS]) break;
    const tiles = Array.from(tables, (table) => tileOf(table, around)).filter(
      ({ left, right, top, bottom }) => right > left && bottom > top,
    );
    if (tiles.length <= (found?.parts.size ?? 1)) continue;
    const parts = partsOf(tiles);
    if (!parts?.has(first.node)) break;
    found = { holder, parts };
  }
  return found;
}

export function pieceOf(row: RowRun, part: Part): Piece {
  const pane = safely(part.pane);
  return {
    row,
    part,
    top: row.element.getBoundingClientRect().top - pane.getBoundingClientRect().top + pane.scrollTop,
  };
}

/** The pieces that lie level, from the top down. */
function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [];
  for (const piece of pieces.sort((one, other) => one.part.band - other.part.band || one.top - other.top)) {
    const line = lines.at(-1);
    if (line?.[0]?.part.band === piece.part.band && isNear(line[0].top, piece.top)) line.push(piece);
    else lines.push([piece]);
  }
  return lines;
}

/** Joins the pieces into rows. One that was not drawn leaves its columns empty. */
export function joinPieces(pieces: Piece[]): { rows: RowRun[]; isWhole: boolean } {
  const widths: number[] = [];
  const withText = new Set<Part>();
  for (const { part, row } of pieces) {
    widths[part.lane] = Math.max(widths[part.lane] ?? 0, row.cells.length);
    if (row.cells.some(isFilled)) withText.add(part);
  }
  const latest: { cells: CellRun[]; index: number }[] = [];
  let isWhole = true;
  const rows = linesOf(pieces).map((line, index): RowRun => {
    const [{ row, part }] = line as [Piece];
    const cells = widths.flatMap((width, lane): CellRun[] => {
      const [own, above] = [line.find((piece) => piece.part.lane === lane)?.row.cells, latest[lane]];
      if (own) {
        latest[lane] = { cells: own, index };
        return own;
      }
      // One lane's header may have fewer rows than its neighbour's.
      if (above && part.band === 0 && row.cells.every(({ header }) => header)) {
        for (const cell of above.cells) cell.rows = index - above.index + 1;
        return [];
      }
      isWhole &&= ![...withText].some((other) => other.lane === lane && other.band === part.band);
      return Array.from({ length: width }, emptyCell);
    });
    return { ...row, cells, index: index + 1 };
  });
  return { rows, isWhole };
}
