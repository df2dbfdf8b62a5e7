import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../../scripts/build/extension.ts';
import { buildCommand, buildScript } from '../../scripts/build/library.ts';
import { readHtml, readSamples, type Sample } from '../extraction/samples.ts';
import { visitSavedPages } from '../extraction/saved-page-tab.ts';
import { mean, percentile, renderedText, wordScore } from '../extraction/score.ts';
import { runCases } from './cases.ts';
import { measureNode } from './usage.ts';

/** Two processes start for each page, so an even sample stands in for the set. WINNOW_PAGES changes its size. */
const PAGES = Number(process.env.WINNOW_PAGES ?? 120);
const DEFUDDLE = join(projectRoot, 'node_modules/defuddle/dist/cli.js');

interface Outcome {
  f1: number;
  ms: number;
  processorMs: number;
}

const f1Of = (markdown: string, sample: Sample): number => wordScore(renderedText(markdown), sample.reference).f1;

async function runCommand(args: string[], sample: Sample): Promise<Outcome> {
  const { stdout, ms, processorMs } = await measureNode(args);
  return { ms, processorMs, f1: f1Of(stdout, sample) };
}

async function inBrowser(samples: Sample[], script: string): Promise<number[]> {
  const scores: number[] = [];
  await visitSavedPages(samples, 1, async (tab, sample) => {
    await tab.load(sample.url, readHtml(sample));
    const markdown = await tab.run<string>(`${script};Winnow.clip(document).then((clip) => clip.markdown, () => '')`);
    scores.push(f1Of(markdown, sample));
  });
  return scores;
}

function summary(outcomes: Outcome[]): Record<string, number> {
  const times = outcomes.map(({ ms }) => ms);
  return {
    F1: Number(mean(outcomes.map(({ f1 }) => f1)).toFixed(3)),
    'median ms': Math.round(percentile(times, 0.5)),
    'median processor ms': Math.round(
      percentile(
        outcomes.map(({ processorMs }) => processorMs),
        0.5,
      ),
    ),
    '95th percentile ms': Math.round(percentile(times, 0.95)),
  };
}

export async function run(dataFolder: string): Promise<void> {
  await runCases(dataFolder);
  const labelled = readSamples(dataFolder).filter((sample) => sample.reference);
  const samples = labelled.filter((_, index) => index % Math.ceil(labelled.length / PAGES) === 0);
  const folder = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
  try {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await buildCommand(join(folder, 'cli'));
    await buildScript(folder);
    const file = join(folder, 'page.html');
    const [ours, theirs]: [Outcome[], Outcome[]] = [[], []];
    for (const [index, sample] of samples.entries()) {
      writeFileSync(file, readHtml(sample));
      // The set is stored as UTF-8, whatever each page declares.
      const winnow = [join(folder, 'cli/winnow.js'), file, '--base-url', sample.url, '--encoding', 'utf-8'];
      const turns = [
        async () => ours.push(await runCommand(winnow, sample)),
        async () => theirs.push(await runCommand([DEFUDDLE, 'parse', file, '--markdown'], sample)),
      ];
      for (const turn of index % 2 ? turns.reverse() : turns) await turn();
    }
    const browser = await inBrowser(samples, readFileSync(join(folder, 'winnow.iife.js'), 'utf8'));
    console.log(
      `${samples.length} WCXB pages, a process for each. The auto filter was trained on them, so compare Winnow's F1 only with itself.`,
    );
    console.table({
      winnow: summary(ours),
      defuddle: summary(theirs),
      'Winnow in Chromium': { F1: Number(mean(browser).toFixed(3)) },
    });
    const ratios = ours.map(({ ms }, index) => (theirs[index] as Outcome).ms / ms);
    console.log(`Winnow is ${percentile(ratios, 0.5).toFixed(1)} times as fast on the median page.`);
    const gaps = samples.map(({ id }, index) => ({
      id,
      browser: browser[index] as number,
      command: (ours[index] as Outcome).f1,
    }));
    console.log('Where the command line loses most');
    console.table(gaps.sort((a, b) => b.browser - b.command - (a.browser - a.command)).slice(0, 5));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
