import { marked, type Token } from 'marked';
import { estimateTokens } from '../text/tokens.ts';

/** Where text is best cut: at a line, else a sentence, else a word, else any character. */
const SEAMS = [/(?<=\n)/, /(?<=[.!?] |[。！？])/, /(?<= )/, /(?=.)/su];

/** Runs of `pieces` that each fit `maxTokens`, where no piece is larger by itself. */
function pack(pieces: string[], maxTokens: number): string[] {
  const runs: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    const fits = (count: number): boolean => estimateTokens(pieces.slice(start, start + count).join('')) <= maxTokens;
    // An estimate is no sum of its parts, so the longest run is searched for: by doubling, then by halves.
    let [low, high] = [1, 2];
    while (start + low < pieces.length && fits(high)) [low, high] = [high, 2 * high];
    while (high - low > 1 && start + low < pieces.length) {
      const middle = (low + high) >> 1;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    // A heading belongs with what follows it.
    while (low > 1 && start + low < pieces.length && /^#{1,6} /.test(pieces[start + low - 1] as string)) low--;
    runs.push(pieces.slice(start, start + low).join(''));
    start += low;
  }
  return runs;
}

function cut(text: string, maxTokens: number, [seam, ...finer] = SEAMS): string[] {
  if (!seam || estimateTokens(text) <= maxTokens) return [text];
  const pieces = text.split(seam).flatMap((piece) => cut(piece, maxTokens, finer));
  return pack(pieces, maxTokens);
}

/** A block that is too large, as several. Each piece of code has its fence, and each piece of a table its header. */
function cutBlock({ type, raw }: Pick<Token, 'type' | 'raw'>, maxTokens: number): string[] {
  if (estimateTokens(raw) <= maxTokens) return [raw];
  const frame =
    type === 'code'
      ? /^((`{3,}|~{3,}).*\n)([\s\S]*\n)\2\s*$/.exec(raw)
      : type === 'table' && /^(.*\n.*\n)()([\s\S]*)$/.exec(raw);
  const [, opening = '', fence = '', body = ''] = frame || [];
  const room = maxTokens - estimateTokens(`${opening}\n${fence}\n\n`) - 2;
  if (!frame || room < maxTokens / 2) return cut(raw, maxTokens);
  return cut(body, room).map((piece) => `${opening}${piece.replace(/\n?$/, '\n')}${fence && `${fence}\n`}\n`);
}

/** Markdown in parts of at most `maxTokens`, cut between blocks wherever one fits. Nothing is left out. */
export function inParts(markdown: string, maxTokens: number): string[] {
  if (estimateTokens(markdown) <= maxTokens) return [markdown];
  const blocks: Pick<Token, 'type' | 'raw'>[] = [];
  // The lexer would take footnotes and citations for definitions, and keep them to itself.
  const tokenizer = Object.assign(new marked.Tokenizer(), { def: () => undefined });
  for (const { type, raw } of new marked.Lexer({ gfm: true, tokenizer }).blockTokens(markdown)) {
    const last = blocks.at(-1);
    if (type === 'space' && last) last.raw += raw;
    else blocks.push({ type, raw });
  }
  return pack(
    blocks.flatMap((block) => cutBlock(block, maxTokens)),
    maxTokens,
  );
}
