import { seeded } from '../../scripts/train/random.ts';
import { capture } from '../../src/capture/capture.ts';
import { PageText } from '../../src/extension/features/marks/anchor/page-text.ts';
import { judgeAuto } from '../../src/filters/auto/auto.ts';
import { parseHtml } from '../../src/library/node/parse.ts';
import { readHtml, readSamples, type Sample } from '../extraction/samples.ts';
import { EDITS } from './edits.ts';
import { runTrials, type Trial } from './trial.ts';

/** One page in eight is used. The matcher was tuned on slices 0 to 2. */
const SLICES = 8;
const MIN_CONTENT_CHARS = 500;

interface Read {
  texts: string[];
  content: boolean[];
}

async function read(sample: Sample): Promise<Read | undefined> {
  const captured = await capture(parseHtml(readHtml(sample), { url: sample.url }), { url: sample.url }).catch(
    () => undefined,
  );
  if (!captured) return undefined;
  const { page } = captured;
  const text = new PageText(page);
  const { verdicts } = await judgeAuto({ type: 'auto', comments: true }, page.blocks, { page });
  const texts = page.blocks.map(({ id }) => text.slice(text.placeOf(id)));
  const content = verdicts.map(({ keep }) => keep);
  return texts.filter((_, id) => content[id]).join('').length >= MIN_CONTENT_CHARS ? { texts, content } : undefined;
}

/** Marks passages of real pages, edits the pages, and counts the marks that are found, lost, or put on other text. */
export async function run(dataFolder: string): Promise<void> {
  const slice = Number(process.env.WINNOW_SLICE ?? 3);
  const pages: Read[] = [];
  for (const sample of readSamples(dataFolder).filter((_, index) => index % SLICES === slice)) {
    const page = await read(sample);
    if (page) pages.push(page);
  }
  const random = seeded(slice);
  const trials = pages.flatMap(({ texts, content }, index) =>
    runTrials(texts, content, (pages.at(index - pages.length / 2) as Read).texts, random),
  );
  const row = (own: Trial[]): object => {
    const count = (outcome: Trial['outcome']): number => own.filter((trial) => trial.outcome === outcome).length;
    const found = `${((100 * count('found')) / own.length).toFixed(1)}%`;
    return {
      marks: own.length,
      found,
      lost: count('lost'),
      'on the same words elsewhere': count('twin'),
      'on other text': count('wrong'),
    };
  };
  console.log(`${pages.length} pages`);
  console.table(
    Object.fromEntries(Object.keys(EDITS).map((name) => [name, row(trials.filter(({ edit }) => edit === name))])),
  );
  for (const { edit, exact, landedOn } of trials.filter(({ outcome }) => outcome === 'wrong'))
    console.log(`${edit}: ${JSON.stringify(exact)} landed on ${JSON.stringify(landedOn)}`);
}
