import type { ModelReply } from '../../page/model.ts';
import { WinnowError } from '../../page/problem.ts';
import { type MessageKey, say } from '../../page/say.ts';

/** Exactly what was asked for. An array could be a range or a mask, and a second field could take the first one back. */
const ANSWER = /^\{\s*"keep"\s*:\s*"([^"]*)"\s*\}$/;
const RANGE = /^(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?$/;

/**
 * Whether to keep each of `count` blocks. One wrong entry voids the whole reply,
 * since a model that names a block it was never shown has lost its place.
 */
export function readReply({ text, ending }: Pick<ModelReply, 'text' | 'ending'>, count: number): boolean[] {
  if (ending === 'refused') throw new WinnowError('refusal', say('replyRefused'));
  if (ending === 'cut-off') throw new WinnowError('cut-off', say('replyCutOff'));
  const json = unwrap(text);
  if (!json) throw new WinnowError('empty-reply', say('replyEmpty'));
  const list = ANSWER.exec(json)?.[1];
  if (list === undefined) throw malformed('replyNotList');

  const keep = new Array<boolean>(count).fill(false);
  for (const entry of list ? list.split(',') : []) {
    const [, first, last = first] = RANGE.exec(entry.trim()) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from <= to)) throw malformed('replyNotNumbers');
    if (from < 1 || to > count) throw malformed('replyUnknownBlock');
    if (keep.slice(from - 1, to).includes(true)) throw malformed('replyBlockTwice');
    keep.fill(true, from - 1, to);
  }
  return keep;
}

/** Local models put their thinking first, and those without structured output like a code fence. */
function unwrap(text: string): string {
  const answer = (text.split('</think>').at(-1) ?? '').trim();
  return answer.startsWith('```') && answer.endsWith('```') ? answer.slice(3, -3).replace(/^json/i, '').trim() : answer;
}

function malformed(key: MessageKey): WinnowError {
  return new WinnowError('malformed-reply', say(key));
}
