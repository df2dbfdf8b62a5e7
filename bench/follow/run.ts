import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { findNextChapter } from '../../src/follow/chapter.ts';
import { shortfallOf } from '../../src/follow/goes-on.ts';
import { findPager } from '../../src/follow/pager.ts';
import { clip } from '../../src/library/clip.ts';
import { originOf } from '../../src/library/clip-page.ts';
import { parseHtml } from '../../src/library/node/parse.ts';
import { bundle } from '../extraction/bundle.ts';
import { foldOf, readHtml, readSamples, type Sample } from '../extraction/samples.ts';
import { visitSavedPages } from '../extraction/saved-page-tab.ts';
import { MANUALS, pagesOf } from '../manuals/manuals.ts';
import { GOING_ON } from './labels.ts';

const TIMED_EVERY = 25;

/** A third of the sites were not looked at while the rules were written. */
const partOf = (sample: Sample): string => (foldOf(sample, 3) === 2 ? 'set aside' : 'tuned on');

async function judgePages(samples: Sample[]): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  const add = (sample: Sample, column: string, isSo: boolean): void => {
    const row = rows[partOf(sample)] ?? {};
    rows[partOf(sample)] = { ...row, [column]: (row[column] ?? 0) + Number(isSo) };
  };
  for (const sample of samples) {
    const document = parseHtml(readHtml(sample).toString(), { url: sample.url });
    const pager = findPager(document, sample.url);
    // A page that only a script draws has no copy to speak of.
    const sifted = pager && (await clip(document).then(originOf, () => undefined));
    const says = !!sifted && !!shortfallOf(sifted, pager);
    if (pager && !sifted) continue;
    const goesOn = GOING_ON.has(sample.id);
    if (says !== goesOn)
      console.log(`${says ? 'False alarm' : 'Missed'}, ${partOf(sample)}: ${sample.id} ${sample.kind}`);
    add(sample, 'go on', goesOn);
    add(sample, 'found', goesOn && says);
    add(sample, 'others', !goesOn);
    add(sample, 'false alarms', !goesOn && says);
    const isArticle = sample.kind === 'article' || sample.set !== 'wcxb';
    add(sample, 'articles', isArticle);
    add(sample, 'given a next chapter', isArticle && !pager && !!findNextChapter(document, sample.url));
  }
  console.table(rows);
}

/** The page's own `rel="next"` is the answer. It is taken out for the second column, which leaves the words. */
function judgeManuals(): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const manual of MANUALS) {
    const row = { pages: 0, 'taken for a pager': 0, 'declare a next': 0, found: 0, 'found by words alone': 0 };
    for (const file of pagesOf(manual, 'measure')) {
      const { href: url } = pathToFileURL(file);
      const document = parseHtml(readFileSync(file), { url });
      const declared = document.querySelector('[rel~="next"][href]')?.getAttribute('href');
      row.pages++;
      row['taken for a pager'] += Number(!!findPager(document, url));
      const next = declared && new URL(declared.replace(/#.*/, ''), url).href;
      if (!next || next === url) continue;
      row['declare a next']++;
      row.found += Number(findNextChapter(document, url) === next);
      for (const link of document.querySelectorAll('[rel], [accesskey]'))
        for (const name of ['rel', 'accesskey']) link.removeAttribute(name);
      row['found by words alone'] += Number(findNextChapter(document, url) === next);
    }
    if (row.pages > 0) rows[manual.name] = row;
  }
  console.table(rows);
}

async function timeHint(samples: Sample[]): Promise<void> {
  const script = await bundle(new URL('in-page.ts', import.meta.url), 'Follow');
  const results: { ms: number; isHit: boolean; goesOn: boolean }[] = [];
  const chosen = samples.filter(({ id }, index) => index % TIMED_EVERY === 0 || GOING_ON.has(id));
  await visitSavedPages(chosen, 1, async (tab, sample) => {
    await tab.load(sample.url, readHtml(sample));
    await tab.run(script);
    const result = await tab.run<{ ms: number; isHit: boolean } | undefined>(
      'Follow.timeHint().catch(() => undefined)',
    );
    if (result) results.push({ ...result, goesOn: GOING_ON.has(sample.id) });
    if (result && !result.isHit && GOING_ON.has(sample.id)) console.log(`Not searched: ${sample.id}`);
  });
  const share = (goesOn: boolean): string => {
    const all = results.filter((result) => result.goesOn === goesOn);
    return `${all.filter(({ isHit }) => isHit).length} of ${all.length}`;
  };
  const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (part: number): string => (times[Math.floor(part * times.length)] ?? 0).toFixed(1);
  console.log(`The check on every copy, first call in Chromium: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms.`);
  console.log(`It loads the search on ${share(true)} pages that go on, and on ${share(false)} others.`);
}

/** How well Winnow tells that an article or thread goes on, and where a manual's "Next" leads. */
export async function run(dataFolder: string): Promise<void> {
  // The pages of 2012 were saved without their addresses.
  const samples = readSamples(dataFolder).filter(({ set }) => set !== 'old-news');
  await judgePages(samples);
  judgeManuals();
  await timeHint(samples);
}
