import { decodeHTMLStrict } from 'entities/decode';
import { say } from '../../page/say.ts';
import { childrenOf, type NoteToken } from '../note/lex.ts';
import { LIMITS, pack } from './limits.ts';

type Annotations = Partial<Record<'bold' | 'italic' | 'strikethrough' | 'code', true>> & {
  color?: 'yellow_background';
};

export type RichText =
  | { text: { content: string; link?: { url: string } }; annotations?: Annotations }
  | { equation: { expression: string } };

/** An image splits its paragraph, since Notion shows images only as blocks. */
export type Piece = RichText | { image: { url: string; caption: RichText[] } };

interface Style {
  annotations?: Annotations;
  link?: string | undefined;
}

const MARKS = { strong: 'bold', em: 'italic', del: 'strikethrough' } as const;
/** Notion has no raised or lowered text, and "102" is not "10^2". */
const TAG_TEXT: Record<string, string> = { br: '\n', sup: '^', sub: '_' };
/** Notion refuses the whole request over an image address of any other kind. */
const SHOWN_IMAGE = /^https?:[^?#]+\.(bmp|gif|heic|jpe?g|png|svg|tiff?)([?#]|$)/i;
const BLOCK_TEXT = { items: LIMITS.arrayItems, blocks: Number.POSITIVE_INFINITY, bytes: LIMITS.bytes / 4 };

/** With `images` off, as in a heading or a cell, each image becomes a link. */
export function inlinePieces(tokens: NoteToken[], images: boolean, style: Style = {}): Piece[] {
  return joinNeighbours(tokens.flatMap((token) => tokenPieces(token, images, style)));
}

export function inlineText(tokens: NoteToken[]): RichText[] {
  return inlinePieces(tokens, false) as RichText[];
}

/** Text of any length, in runs that end at a line break where there is one. */
export function textRuns(text: string, { annotations, link }: Style = {}): RichText[] {
  const runs: RichText[] = [];
  for (let start = 0; start < text.length; ) {
    let content = text.slice(start, start + LIMITS.textChars);
    if (start + content.length < text.length) {
      const lineEnd = content.lastIndexOf('\n');
      content = lineEnd > 0 ? content.slice(0, lineEnd + 1) : content.replace(/[\uD800-\uDBFF]$/, '');
    }
    runs.push({ text: { content, ...(link && { link: { url: link } }) }, ...(annotations && { annotations }) });
    start += content.length;
  }
  return runs;
}

/** Text that links to `address`, or is followed by it where Notion would refuse the link. */
export function linkRuns(text: string, address: string): RichText[] {
  const link = acceptedLink(address);
  return link ? textRuns(text, { link }) : textRuns(text === address ? text : `${text} (${address})`);
}

/** The runs in groups that each fit one block. */
export function blockGroups(runs: RichText[]): RichText[][] {
  return pack(runs, BLOCK_TEXT);
}

export function acceptedLink(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^(https?|mailto):$/.test(url.protocol) && url.href.length <= LIMITS.urlChars ? url.href : undefined;
}

function tokenPieces(token: NoteToken, images: boolean, style: Style): Piece[] {
  const marked = (mark: keyof Annotations): Style => ({
    ...style,
    annotations: { ...style.annotations, [mark]: true },
  });
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return inlinePieces(childrenOf(token), images, marked(MARKS[token.type]));
    case 'highlight':
      return inlinePieces(childrenOf(token), images, {
        ...style,
        annotations: { ...style.annotations, color: 'yellow_background' },
      });
    case 'codespan':
      return textRuns(token.text, marked('code'));
    case 'inlineMath':
      return token.text.length <= LIMITS.equationChars
        ? [{ equation: { expression: token.text } }]
        : textRuns(token.text, marked('code'));
    case 'link': {
      const address = decodeHTMLStrict(token.href);
      const link = acceptedLink(address);
      if (link) return inlinePieces(childrenOf(token), images, { ...style, link });
      const shown = token.text === token.href ? [] : textRuns(` (${address})`, style);
      return [...inlinePieces(childrenOf(token), images, style), ...shown];
    }
    case 'image': {
      const alt = plainText(inlineText(childrenOf(token)));
      const address = decodeHTMLStrict(token.href);
      const url = acceptedLink(address);
      // An image block cannot be a link, so its caption is.
      const caption = textRuns(alt || (style.link ?? ''), { link: style.link });
      if (images && url && SHOWN_IMAGE.test(url)) return [{ image: { url, caption } }];
      return address.startsWith('data:')
        ? textRuns(`[${alt || say('notionImage')}]`, style)
        : linkRuns(alt || say('notionImage'), address);
    }
    case 'br':
      return textRuns('\n', style);
    case 'html':
      return textRuns(TAG_TEXT[/^<(br|sup|sub)\b/i.exec(token.raw)?.[1]?.toLowerCase() ?? ''] ?? '', style);
    case 'checkbox':
      return [];
    case 'escape':
      return textRuns(token.text, style);
    default: {
      const children = childrenOf(token);
      return children.length > 0 ? inlinePieces(children, images, style) : textRuns(decodeHTMLStrict(token.raw), style);
    }
  }
}

export function plainText(runs: RichText[]): string {
  return runs.map((run) => ('text' in run ? run.text.content : run.equation.expression)).join('');
}

/** Each escaped character is a token of its own, and a block holds only a hundred runs. */
function joinNeighbours(pieces: Piece[]): Piece[] {
  const look = (run: Extract<RichText, { text: unknown }>): string => JSON.stringify([run.annotations, run.text.link]);
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    const bothText = last && 'text' in last && 'text' in piece;
    if (
      bothText &&
      last.text.content.length + piece.text.content.length <= LIMITS.textChars &&
      look(last) === look(piece)
    ) {
      last.text.content += piece.text.content;
    } else joined.push(piece);
  }
  return joined;
}
