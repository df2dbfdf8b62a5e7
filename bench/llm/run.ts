import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { choose } from '../../src/filters/llm/choose.ts';
import type { PromptBlock } from '../../src/filters/llm/passages.ts';
import type { ModelClient } from '../../src/page/model.ts';
import { connect } from '../../src/providers/connect.ts';
import { type ModelServer, startModelServer } from '../../test/stand-ins/model-server.ts';
import { bundle } from '../extraction/bundle.ts';
import { readHtml, readSamples } from '../extraction/samples.ts';
import { visitSavedPages } from '../extraction/saved-page-tab.ts';
import { percentile, wordsOf } from '../extraction/score.ts';
import type { Sent } from './in-page.ts';

const PAGES = 100;
const TARGET = 0.05;

/** No model runs here, so each scenario stands for one way that a model might choose. */
interface Scenario {
  name: string;
  sent: keyof Sent;
  pick(passages: PromptBlock[], reference: string): PromptBlock[];
}

interface Cost {
  reply: number;
  /** The same replies indented and with a space after each comma, which some models prefer. */
  spaced: number;
  /** The kept blocks as plain text, without the links and markup that a rewrite would add. */
  rewrite: number;
}

const tokensOf = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

function inReference(passages: PromptBlock[], reference: string): PromptBlock[] {
  const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;
  const haystack = spaced(reference);
  return passages.filter(({ text }) => haystack.includes(spaced(text.split(/\s+/, 8).join(' '))));
}

function everyOtherSection(passages: PromptBlock[]): PromptBlock[] {
  let section = 0;
  return passages.filter(({ kind }, at) => {
    if (kind === 'heading' && at > 0) section++;
    return section % 2 === 0;
  });
}

const SCENARIOS: Scenario[] = [
  { name: 'the reference text, after auto', sent: 'auto', pick: inReference },
  { name: 'the reference text, whole page', sent: 'whole', pick: inReference },
  { name: 'every other section, after auto', sent: 'auto', pick: everyOtherSection },
  { name: 'every other block (no ranges at all)', sent: 'auto', pick: (all) => all.filter((_, at) => at % 2 === 0) },
];

async function measure(server: ModelServer, passages: PromptBlock[], wanted: PromptBlock[]): Promise<Cost> {
  const texts = new Set(wanted.map(({ text }) => text));
  server.reset();
  server.behaviour.keeps = (text) => texts.has(text);
  const cost = { reply: 0, spaced: 0, rewrite: 0 };
  const client = connect(server.provider);
  const ask: ModelClient['ask'] = async (question) => {
    const reply = await client.ask(question);
    cost.reply += tokensOf(reply.text);
    cost.spaced += tokensOf(JSON.stringify(JSON.parse(reply.text), null, 2).replaceAll(',', ', '));
    return reply;
  };
  const { verdicts, problems = [] } = await choose({ ...client, ask }, passages, { instruction: 'Keep the content' });
  if (verdicts.some(({ why }) => why === 'unjudged')) throw new Error(problems[0]?.message);
  const kept = passages.filter((_, at) => verdicts[at]?.keep);
  return { ...cost, rewrite: tokensOf(kept.map(({ text }) => text).join('\n\n')) };
}

function summarise(costs: Cost[]): Record<string, string | number> {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const sum = (field: keyof Cost): number => costs.reduce((total, cost) => total + cost[field], 0);
  const shares = costs.filter(({ rewrite }) => rewrite > 0).map(({ reply, rewrite }) => reply / rewrite);
  return {
    'reply tokens': sum('reply'),
    'rewrite tokens': sum('rewrite'),
    share: percent(sum('reply') / sum('rewrite')),
    'if spaced out': percent(sum('spaced') / sum('rewrite')),
    'median page': percent(percentile(shares, 0.5)),
    'pages under 5%': percent(shares.filter((share) => share < TARGET).length / shares.length),
  };
}

/** Compares the output tokens of the `llm` filter's replies with those of rewriting the text that it kept. */
export async function run(dataFolder: string): Promise<void> {
  const labelled = readSamples(dataFolder).filter(({ reference }) => reference);
  const samples = labelled.filter((_, at) => at % Math.ceil(labelled.length / PAGES) === 0);
  const script = await bundle(new URL('in-page.ts', import.meta.url), 'InPage');
  const results = SCENARIOS.map((scenario) => ({ ...scenario, costs: [] as Cost[] }));
  const server = await startModelServer('openai');
  await visitSavedPages(samples, 1, async (tab, sample) => {
    await tab.load(sample.url, readHtml(sample));
    await tab.run(script);
    const read = await tab.run<Sent>('InPage.read()').catch((error: Error) => {
      console.log(`${sample.id} was left out: ${error.message.split('\n')[0]}`);
    });
    if (!read) return;
    for (const { sent, pick, costs } of results) {
      costs.push(await measure(server, read[sent], pick(read[sent], sample.reference)));
    }
  }).finally(() => server.close());
  console.log(`${results[0]?.costs.length} WCXB pages, counted with o200k. The stand-in model keeps:`);
  console.table(Object.fromEntries(results.map(({ name, costs }) => [name, summarise(costs)])));
}
