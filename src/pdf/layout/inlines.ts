import type { Inline } from '../../page/page.ts';
import { splitWhere } from '../measures.ts';
import type { Run } from '../sheet.ts';
import type { Joiner } from './joining.ts';
import type { Line } from './lines.ts';
import { isContentsEntry, LEADER } from './markers.ts';

/** A run, with what comes before it. */
interface Piece {
  run: Run;
  text: string;
  lead: '' | ' ' | '\n';
}

export interface InlineOptions {
  joiner: Joiner;
  broken?: Set<Line> | undefined;
  /** A heading's weight and slant are no emphasis. */
  isPlain?: boolean;
  /** Whether a fixed pitch marks code. */
  hasCode: boolean;
  referTo(note: number): Inline;
}

function piecesOf(lines: Line[], { joiner, broken }: InlineOptions): Piece[] {
  const pieces: Piece[] = [];
  lines.forEach((line, at) => {
    const [above, last] = [lines[at - 1], pieces.at(-1)];
    const joint = above && (broken?.has(line) ? 'break' : joiner.between(above, line));
    if (last && joint === 'unhyphenate') last.text = last.text.slice(0, -1);
    const isEntry = isContentsEntry(line);
    line.runs.forEach((run, place) => {
      const isSpaced = place > 0 ? run.isSpaced && run.note === undefined : joint === 'space';
      const text = isEntry ? run.text.replace(LEADER, ' … ').trim() : run.text;
      pieces.push({
        run,
        text,
        lead: place === 0 && joint === 'break' ? '\n' : isSpaced || (isEntry && text.startsWith('…')) ? ' ' : '',
      });
    });
  });
  return pieces.filter(({ text }) => text);
}

type Layer = { keyOf(piece: Piece): unknown; wrap(key: never, content: Inline[]): Inline };

const textOnly = (content: Inline[]): string => content.map((item) => (typeof item === 'string' ? item : ' ')).join('');

/** Nests pieces from the outermost layer in. The space before a stretch stays outside its markup. */
function nest(pieces: Piece[], layers: Layer[]): Inline[] {
  const [layer, ...inner] = layers;
  const content: Inline[] = [];
  const add = (item: Inline): void => {
    const last = content.at(-1);
    if (typeof item === 'string' && typeof last === 'string') content[content.length - 1] = last + item;
    else if (item) content.push(item);
  };
  const groups = splitWhere(pieces, (a, b) => !layer || layer.keyOf(a) !== layer.keyOf(b));
  groups.forEach((group, at) => {
    const first = group[0] as Piece;
    if (at > 0) add(first.lead === '\n' ? { type: 'break' } : first.lead);
    const key = layer?.keyOf(first);
    const own = layer ? nest(group, inner) : [first.text];
    if (layer && key) add(layer.wrap(key as never, own));
    else for (const item of own) add(item);
  });
  return content;
}

/** Lines as running text, with links, notes, emphasis and code. */
export function inlinesOf(lines: Line[], options: InlineOptions): Inline[] {
  const { isPlain, hasCode, referTo } = options;
  const isCode = ({ run }: Piece): boolean => hasCode && run.font.isMono;
  const isEmphatic = (piece: Piece): boolean => !isPlain && !isCode(piece) && /[\p{L}\d]/u.test(piece.text);
  return nest(piecesOf(lines, options), [
    {
      keyOf: ({ run }) => run.note !== undefined && run,
      wrap: ({ note = 0 }: Run) => referTo(note),
    },
    { keyOf: ({ run }) => run.url, wrap: (url: string, content) => ({ type: 'link', url, content }) },
    { keyOf: ({ run }) => run.script, wrap: (type: 'sup' | 'sub', content) => ({ type, content }) },
    {
      keyOf: (piece) => piece.run.font.isBold && isEmphatic(piece),
      wrap: (_, content) => ({ type: 'strong', content }),
    },
    { keyOf: (piece) => piece.run.font.isItalic && isEmphatic(piece), wrap: (_, content) => ({ type: 'em', content }) },
    { keyOf: isCode, wrap: (_, content) => ({ type: 'code', text: textOnly(content) }) },
  ]);
}
