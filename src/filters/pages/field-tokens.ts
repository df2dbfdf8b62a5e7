import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';

/** A fault in a filter field, at the characters from `start` up to `end`. */
export class FilterSyntaxError extends WinnowError {
  readonly start: number;
  readonly end: number;

  constructor(message: string, { start, end }: { start: number; end: number }) {
    super('bad-page-filter', message);
    this.start = start;
    this.end = end;
  }
}

export interface Token {
  kind: '(' | ')' | 'and' | 'or' | 'not' | 'field' | 'word' | 'quoted';
  /** Without its quotes or colon. */
  text: string;
  start: number;
  end: number;
}

const OPERATORS = new Map<string, Token['kind']>([
  ...(['(', '（'] as const).map((sign) => [sign, '('] as const),
  ...([')', '）'] as const).map((sign) => [sign, ')'] as const),
  ...(['and', '&', '&&'] as const).map((sign) => [sign, 'and'] as const),
  ...(['or', '|', '||'] as const).map((sign) => [sign, 'or'] as const),
  ...(['not', '-'] as const).map((sign) => [sign, 'not'] as const),
]);

const TOKEN = new RegExp(
  [
    /["“„«](?<quoted>[^"“”»]*)(?<closed>["”“»])?/,
    /['‘](?<single>[^'’]+)['’](?![\p{L}\d])/u,
    /(?<field>[a-zA-Z]+)[:：](?![:/])/,
    /[()（）]|-(?![\s\d-])|[^\s()（）"“„«]+/,
  ]
    .map((part) => part.source)
    .join('|'),
  'gu',
);

export function tokenize(source: string): Token[] {
  return [...source.matchAll(TOKEN)].map((match) => {
    const { quoted, closed, single, field } = match.groups ?? {};
    const span = { start: match.index, end: match.index + match[0].length };
    if (field !== undefined) return { kind: 'field', text: field.toLowerCase(), ...span };
    if (single?.trim()) return { kind: 'quoted', text: single, ...span };
    if (quoted === undefined) return { kind: OPERATORS.get(match[0].toLowerCase()) ?? 'word', text: match[0], ...span };
    if (!closed) throw new FilterSyntaxError(say('syntaxOpenQuote'), span);
    if (!quoted.trim()) throw new FilterSyntaxError(say('syntaxEmptyQuote'), span);
    return { kind: 'quoted', text: quoted, ...span };
  });
}
