import pLimit from 'p-limit';
import { DEFAULT_CHUNK_TOKENS, type ModelClient, type ModelProgress, type ModelQuestion } from '../../page/model.ts';
import { type Problem, WinnowError } from '../../page/problem.ts';
import { say, sayCount } from '../../page/say.ts';
import type { Judgement, Verdict } from '../../page/verdict.ts';
import { estimateTokens } from '../../text/tokens.ts';
import type { Cache } from './cache.ts';
import { fitPassage, planSizes, type Sizes, toChunks } from './chunks.ts';
import type { PromptBlock } from './passages.ts';
import { REPLY_SCHEMA, SYSTEM_PROMPT, writePrompt } from './prompt.ts';
import { readReply } from './reply.ts';
import { asFailure, refuseIfTooLong, UNJUDGED, unjudgedProblem } from './unjudged.ts';

/** Failures that say nothing about the next chunk. */
const CHUNK_FAILURES = ['refusal', 'cut-off', 'empty-reply', 'malformed-reply', 'context-overflow'];
/** Failures that may pass. After `MAX_FAILURES_IN_A_ROW` of them, or one of any other kind, nothing more is sent. */
const PASSING_FAILURES = ['timeout', 'server-error', 'rate-limited', 'rejected', 'forbidden', 'unreachable'];
const MAX_FAILURES_IN_A_ROW = 3;
/** A chunk that overflows is halved, this many times at most. */
const MAX_HALVINGS = 4;

export interface ChooseOptions {
  instruction: string;
  chunkTokens?: number | undefined;
  cache?: Cache<boolean[]> | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: ModelProgress) => void) | undefined;
}

/** The model's choice for one block, or why there is none. */
type Choice = boolean | Problem;

interface Job extends ChooseOptions {
  client: ModelClient;
  sizes: Sizes;
  progress: ModelProgress;
  failuresInARow: number;
  stoppedBy?: Problem;
}

/** Asks the model which passages to keep. Whatever it fails to judge is kept, with a problem that says why. */
export async function choose(client: ModelClient, passages: PromptBlock[], options: ChooseOptions): Promise<Judgement> {
  const { instruction, chunkTokens = DEFAULT_CHUNK_TOKENS, signal } = options;
  if (typeof instruction !== 'string' || !instruction.trim()) {
    throw new WinnowError('bad-option', say('modelNeedsInstruction'));
  }
  if (!(Number.isFinite(chunkTokens) && chunkTokens > 0)) {
    throw new WinnowError('bad-option', 'chunkTokens must be a number above zero.');
  }
  if (passages.length === 0) return { verdicts: [] };

  let sizes: Sizes;
  try {
    refuseIfTooLong(passages.map(({ text }) => text));
    sizes = planSizes(instruction, chunkTokens, await windowOf(client, signal));
  } catch (error) {
    const failure = asFailure(error);
    return toJudgement(passages.map(() => failure));
  }

  const shown = passages.map((passage) => fitPassage(passage, sizes.blockTokens));
  const chunks = toChunks(shown, sizes.chunkTokens);
  const progress = { done: 0, total: chunks.length, cached: 0, usage: { input: 0, output: 0 } };
  const job: Job = { ...options, instruction: instruction.trim(), client, sizes, progress, failuresInARow: 0 };
  options.onProgress?.(structuredClone(progress));
  const answers = await pLimit(client.parallel).map(chunks, async (chunk) => {
    const choices = await judgeChunk(job, chunk, 0);
    progress.done++;
    options.onProgress?.(structuredClone(progress));
    return choices;
  });

  const choices = answers.flat();
  const shortened = shown.filter((passage, at) => passage !== passages[at] && typeof choices[at] === 'boolean').length;
  return toJudgement(choices, shortened);
}

/** A failed look-up is no reason to stop: the first question meets the same fault and reports it. */
export async function windowOf(client: ModelClient, signal: AbortSignal | undefined): Promise<number | undefined> {
  try {
    return (await client.windowTokens(signal)) || undefined;
  } catch (error) {
    asFailure(error);
    return undefined;
  }
}

export function toQuestion(prompt: string, { inputTokens, outputTokens }: Sizes): ModelQuestion {
  return { system: SYSTEM_PROMPT, prompt, schema: REPLY_SCHEMA, inputTokens, outputTokens };
}

async function judgeChunk(job: Job, chunk: PromptBlock[], halvings: number): Promise<Choice[]> {
  job.signal?.throwIfAborted();
  const prompt = writePrompt(job.instruction, chunk);
  const key = `${job.client.id}\n${prompt}`;
  const cached = await job.cache?.get(key);
  if (cached) {
    if (halvings === 0) job.progress.cached++;
    return cached;
  }
  const { stoppedBy } = job;
  if (stoppedBy) return chunk.map(() => stoppedBy);

  let choices: Choice[];
  try {
    choices = await ask(job, prompt, chunk.length);
    job.failuresInARow = 0;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.code !== 'context-overflow' || chunk.length === 1 || halvings === MAX_HALVINGS) {
      noteFailure(job, failure);
      return chunk.map(() => failure);
    }
    const middle = Math.ceil(chunk.length / 2);
    const firstHalf = await judgeChunk(job, chunk.slice(0, middle), halvings + 1);
    choices = firstHalf.concat(await judgeChunk(job, chunk.slice(middle), halvings + 1));
  }
  if (choices.every((choice) => typeof choice === 'boolean')) await job.cache?.set(key, choices);
  return choices;
}

async function ask({ client, sizes, progress, signal }: Job, prompt: string, count: number): Promise<boolean[]> {
  const reply = await client.ask(toQuestion(prompt, sizes), signal);
  progress.usage.input += reply.usage.input;
  progress.usage.output += reply.usage.output;
  // Some servers cut a long prompt to half their window and say nothing. A count too small to be half of any
  // window means something else, such as a prompt cache.
  if (reply.usage.input >= 1000 && reply.usage.input < 0.6 * estimateTokens(SYSTEM_PROMPT + prompt)) {
    throw new WinnowError('context-overflow', say('modelServerCut'));
  }
  return readReply(reply, count);
}

function noteFailure(job: Job, failure: WinnowError): void {
  if (CHUNK_FAILURES.includes(failure.code)) return;
  if (!PASSING_FAILURES.includes(failure.code) || ++job.failuresInARow >= MAX_FAILURES_IN_A_ROW)
    job.stoppedBy = failure;
}

function toJudgement(choices: Choice[], shortened = 0): Judgement {
  const failures = new Map<string, { failure: Problem; count: number }>();
  const verdicts = choices.map((choice): Verdict => {
    if (typeof choice === 'boolean') return { keep: choice, score: Number(choice), why: 'model' };
    const { failure, count } = failures.get(choice.code) ?? { failure: choice, count: 0 };
    failures.set(choice.code, { failure, count: count + 1 });
    return UNJUDGED;
  });
  const problems = [...failures.values()].map(({ failure, count }) => unjudgedProblem(failure, count, choices.length));
  if (shortened) {
    problems.push({ code: 'judged-by-beginning', message: sayCount('modelJudgedByBeginning', shortened) });
  }
  return { verdicts, problems };
}
