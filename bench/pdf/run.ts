import { isInstalled, LONG_MANUAL, MANUALS, nameOf, pdfOf, referenceOf } from './manuals.ts';
import { Programs } from './programs.ts';
import { blocksOfMarkdown, type Check, type Checks, check } from './score.ts';

const COLUMNS: Record<keyof Checks, string> = {
  whole: 'paragraphs whole',
  wholeUnlinked: 'those with no cross-reference',
  apart: 'and apart',
  headings: 'headings',
  trueHeadings: 'true headings',
  code: 'code',
};
const TIMED_PAGES = 50;
const GROWTH_PAGES = [125, 250, 500, 1000];

const percent = (checks: Check[]): string =>
  `${((100 * checks.filter(({ holds }) => holds).length) / checks.length).toFixed(1)}% of ${checks.length}`;

function reportQuality(programs: Programs): void {
  const groups: Record<string, Checks[]> = {};
  const totals: typeof groups = {};
  for (const manual of MANUALS) {
    if (!isInstalled(manual)) {
      console.log(`Skipped ${nameOf(manual)}: apt-get install ${manual.packages}`);
      continue;
    }
    const checks = check(referenceOf(manual), blocksOfMarkdown(programs.winnow(pdfOf(manual)).markdown));
    groups[`${nameOf(manual)} (${manual.producer})`] = [checks];
    const total = manual.isHeldOut ? 'All held out' : 'All tuned on';
    totals[total] = [...(totals[total] ?? []), checks];
  }
  const rowOf = (all: Checks[]): Record<string, string> =>
    Object.fromEntries(
      Object.entries(COLUMNS).map(([key, name]) => [name, percent(all.flatMap((each) => each[key as keyof Checks]))]),
    );
  console.table(Object.fromEntries(Object.entries({ ...groups, ...totals }).map(([name, all]) => [name, rowOf(all)])));
}

function reportSpeed(programs: Programs): void {
  const manual = MANUALS.find(isInstalled);
  if (!manual) return;
  const pdf = pdfOf(manual);
  const own = programs.winnow(pdf, `1-${TIMED_PAGES}`).seconds;
  console.log(
    `\nProcessor time for ${TIMED_PAGES} pages of ${nameOf(manual)}, start-up included. Winnow: ${own.toFixed(2)} s`,
  );
  for (const mode of ['default', 'rules'] as const) {
    const seconds = programs.peer(pdf, TIMED_PAGES, mode)?.seconds;
    const figure = seconds
      ? `${seconds.toFixed(2)} s, ${(seconds / own).toFixed(1)} times as long`
      : 'pip install pymupdf4llm';
    console.log(`pymupdf4llm (${mode}): ${figure}`);
  }
}

function reportGrowth(programs: Programs): void {
  if (!isInstalled(LONG_MANUAL)) return;
  console.log(`\nThe first pages of ${nameOf(LONG_MANUAL)}:`);
  console.table(
    GROWTH_PAGES.map((pages) => {
      const { seconds, peakMegabytes } = programs.winnow(pdfOf(LONG_MANUAL), `1-${pages}`);
      return { pages, seconds: Number(seconds.toFixed(2)), 'peak MB': Math.round(peakMegabytes) };
    }),
  );
}

/** Quality against the same manuals' HTML, speed beside pymupdf4llm, and growth. It needs no data folder. */
export async function run(): Promise<void> {
  const programs = new Programs();
  try {
    await programs.build();
    reportQuality(programs);
    reportSpeed(programs);
    reportGrowth(programs);
  } finally {
    programs.close();
  }
}
