import { cellsOf, type Line, textOf } from './lines.ts';

export interface Marker {
  /** How many characters it takes, with the space after it. */
  length: number;
  kind: 'bullet' | 'dash' | 'number' | 'label';
  number?: number;
}

const MARKER =
  /^(?:([•◦▪▫‣⁃●○■□◆◇►▶▸➢➤✓✔・]) ?|([-–—*∗·⋆])(?: |(?=[“「（]))|(\d{1,3})(?:[.)] |[．、](?!\d) ?)|(\(?(?:[a-z]|[ivx]{1,4})\)|[a-z]\.|[ivx]{2,4}\.|\(\d{1,2}\)|\[\d{1,3}\]) )(?=\S)/;

/** What starts a line as an item of a list might. */
export function markerOf({ text, runs }: Line): Marker | undefined {
  // Word draws its second level of bullets with a letter of Courier.
  if (runs[0]?.text === 'o' && runs[0].font.isMono && runs[1]?.font.isMono === false)
    return { length: 2, kind: 'bullet' };
  const [first, second] = runs;
  if (
    first &&
    second &&
    /^\d{1,2}$/.test(first.text) &&
    !first.font.isBold &&
    !first.font.isMono &&
    !second.font.isMono &&
    first.size > 0.9 * second.size
  ) {
    const gap = (second.left - first.right) / first.size;
    if (gap > 0.7 && gap < 2.5 && cellsOf(runs).length < 3)
      return { length: first.text.length + 1, kind: 'number', number: Number(first.text) };
  }
  const [whole, bullet, dash, number] = MARKER.exec(text) ?? [];
  if (!whole || (runs[0]?.font.isMono && !bullet)) return undefined;
  const { length } = whole;
  if (number) return { length, kind: 'number', number: Number(number) };
  return { length, kind: bullet ? 'bullet' : dash ? 'dash' : 'label' };
}

/** The dots that lead to a page number. */
export const LEADER = /(?: ?[.·…]){4,} ?/;
const LEADS_TO_PAGE = /(?:(?:[.·…] ?){4}| \. )(?:\d+|[ivxl]+)(?:, ?\d+)*,?$/;

/** A line of a table of contents or an index. */
export function isContentsEntry({ text, runs, right, frame, mono }: Line): boolean {
  if (!/[\divxl],?$/.test(text)) return false;
  if (LEADS_TO_PAGE.test(text.slice(-80))) return mono < 0.99;
  const cells = cellsOf(runs);
  const [last = [], title = []] = [cells.at(-1), cells.at(-2)];
  const isNumbered = cells.length === 2 || (cells.length === 3 && /^[\w.]{1,8}$/.test(textOf(cells[0] ?? [])));
  return (
    isNumbered &&
    frame.right - right < 2 &&
    /^(?:\d{1,4}|[ivxl]+)$/.test(textOf(last)) &&
    /\p{L}{2}/u.test(textOf(title)) &&
    title.some(({ font }) => font.isBold)
  );
}

export const CAPTION =
  /^(?:fig(?:ure|\.)|table|tab\.|listing|algorithm|abbildung|tabelle|рис(?:унок|\.)|таблица|[图図表]) ?[\dIVX]+(?:[.-]\d+)*(?:[.:：]| [–—A-Z]|$)/i;
