import { childrenOf, lex, type NoteToken } from '../../../../destinations/note/lex.ts';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

function decode(text: string): string {
  return text.replace(/&(?:#(\d{1,5})|(amp|lt|gt|quot|nbsp));/g, (_, code, name) =>
    code ? String.fromCharCode(Number(code)) : (ENTITIES[name] as string),
  );
}

const inline = (tokens: NoteToken[]): string => tokens.map(textOf).join('');

function textOf(token: NoteToken): string {
  const children = childrenOf(token);
  switch (token.type) {
    case 'table':
      return [token.header, ...token.rows]
        .map((row) => `${row.map((cell) => inline(cell.tokens as NoteToken[])).join(' · ')}\n`)
        .join('');
    case 'html':
      return decode(
        token.text
          .replace(/<\/tr>/g, '\n')
          .replace(/<\/?(?:su[bp]|mark)>/g, '')
          .replace(/<[^<>]*>/g, ' '),
      );
    case 'text':
      // The signs of a footnote and of a mark, which the lexer leaves in the text.
      return children.length > 0 ? inline(children) : decode(token.text.replace(/\[\^[^\]\s]+\]|==/g, ''));
    case 'code':
    case 'blockMath':
      return `${token.text}\n`;
    case 'br':
      return ' ';
    case 'list':
    case 'list_item':
    case 'blockquote':
    case 'footnote':
      return `${children.map(textOf).join('\n')}\n`;
    case 'paragraph':
    case 'heading':
      return `${inline(children)}\n`;
    default:
      return children.length > 0 ? inline(children) : 'text' in token ? token.text : '';
  }
}

/** What a reader of the Markdown sees, a block or a line of code at a time. Addresses are not part of it. */
export function plainLines(markdown: string): string[] {
  return lex(markdown)
    .flatMap((token) => textOf(token).split('\n'))
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}
