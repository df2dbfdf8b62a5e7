import { DEFAULT_CHUNK_TOKENS } from '../../page/model.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { estimateTokens } from '../../text/tokens.ts';
import type { PromptBlock } from './passages.ts';
import { blockLine, headingLines, SYSTEM_PROMPT, writePrompt } from './prompt.ts';
import { splitText } from './split-text.ts';

const MAX_OUTPUT_TOKENS = 8192;
/** Other tokenizers can count this much more than our estimate. */
const TOKENIZER_MARGIN = 1.3;
/** The chat template, and the schema where it is sent as text. */
const TEMPLATE_TOKENS = 100;
const MIN_CHUNK_TOKENS = 200;

export interface Sizes {
  chunkTokens: number;
  /** A block that is longer than a chunk goes alone, up to this size. */
  blockTokens: number;
  inputTokens: number;
  outputTokens: number;
}

/** Shares out the model's window between the prompt's fixed text, the blocks and the reply. */
export function planSizes(instruction: string, chunkTokens: number, windowTokens = Number.POSITIVE_INFINITY): Sizes {
  const outputTokens = Math.min(MAX_OUTPUT_TOKENS, Math.floor(windowTokens / 4));
  const fixed = estimateTokens(SYSTEM_PROMPT + writePrompt(instruction, [])) + TEMPLATE_TOKENS;
  const room = Math.floor((windowTokens - outputTokens) / TOKENIZER_MARGIN) - fixed;
  if (room < MIN_CHUNK_TOKENS) {
    throw new WinnowError('context-overflow', say('modelWindowTooSmall', windowTokens));
  }
  const blockTokens = Math.min(room, Math.max(chunkTokens, DEFAULT_CHUNK_TOKENS));
  // Rounded up, so that a slightly longer instruction does not change it.
  const wanted = Math.ceil(((fixed + blockTokens) * TOKENIZER_MARGIN) / 1024) * 1024;
  const inputTokens = Math.min(wanted, windowTokens - outputTokens);
  return { chunkTokens: Math.min(room, chunkTokens), blockTokens, inputTokens, outputTokens };
}

/** The passage itself if it fits in a request, or else a copy with only the beginning of its text. */
export function fitPassage(passage: PromptBlock, blockTokens: number): PromptBlock {
  const room = blockTokens - headingTokens(passage);
  const tokens = lineTokens(passage);
  if (tokens <= room) return passage;
  // Quoting makes a line longer than its text, by a factor that depends on the text.
  const textTokens = Math.floor((0.9 * room * estimateTokens(passage.text)) / tokens);
  const [beginning = ''] = splitText(passage.text, Math.max(textTokens, 20));
  return { ...passage, text: `${beginning}…` };
}

/** Cuts only between blocks, and never just after a heading if that can be helped. */
export function toChunks(passages: PromptBlock[], chunkTokens: number): PromptBlock[][] {
  const chunks: PromptBlock[][] = [];
  const costs = passages.map(lineTokens);
  for (let start = 0; start < passages.length; ) {
    let tokens = headingTokens(passages[start]) + (costs[start] ?? 0);
    let end = start + 1;
    for (; end < passages.length && tokens + (costs[end] ?? 0) <= chunkTokens; end++) tokens += costs[end] ?? 0;
    const body = passages.slice(start, end).findLastIndex(({ kind }) => kind !== 'heading');
    if (end < passages.length && body >= 0) end = start + body + 1;
    chunks.push(passages.slice(start, end));
    start = end;
  }
  return chunks;
}

function lineTokens(passage: PromptBlock): number {
  return estimateTokens(blockLine(passage, 100)) + 1;
}

function headingTokens(passage: PromptBlock | undefined): number {
  return estimateTokens(headingLines(passage).join(''));
}
