import { DEFAULT_CHUNK_TOKENS, type ModelClient, type Usage } from '../../page/model.ts';
import { semanticScores } from '../semantic.ts';
import { toQuestion, windowOf } from './choose.ts';
import { planSizes } from './chunks.ts';
import type { PromptBlock } from './passages.ts';
import { writePrompt } from './prompt.ts';
import { readReply } from './reply.ts';

const INSTRUCTION = 'Keep how to bake bread, and drop the advertisement.';
const RECIPE = 'Knead the bread dough, let it rise for an hour, and bake it at 220 °C.';
const ADVERTISEMENT = 'Special offer: 20% off car insurance if you sign up today!';
const SAMPLE = [RECIPE, ADVERTISEMENT].map((text): PromptBlock => ({ kind: 'paragraph', text, headings: [] }));

export interface CheckResult {
  /** Whether the model told the recipe from the advertisement. */
  sensible: boolean;
  usage?: Usage;
}

/** Makes the request that the `llm` filter makes, on two sample sentences. Throws what went wrong. */
export async function checkChat(client: ModelClient, signal?: AbortSignal): Promise<CheckResult> {
  const sizes = planSizes(INSTRUCTION, DEFAULT_CHUNK_TOKENS, await windowOf(client, signal));
  const reply = await client.ask(toQuestion(writePrompt(INSTRUCTION, SAMPLE), sizes), signal);
  const [recipe, advertisement] = readReply(reply, SAMPLE.length);
  return { sensible: recipe === true && !advertisement, usage: reply.usage };
}

export async function checkEmbeddings(client: ModelClient, signal?: AbortSignal): Promise<CheckResult> {
  const texts = [RECIPE, ADVERTISEMENT];
  const [recipe = 0, advertisement = 0] = await semanticScores(client.embed, 'how to bake bread', texts, signal);
  return { sensible: recipe > advertisement };
}
