import { FOLDS, foldOf, PAGE_TYPES, type Sample, siteOf } from '../../bench/extraction/samples.ts';
import { findPosts } from '../../src/capture/posts/posts.ts';
import { hashText } from '../../src/filters/auto/hash.ts';
import { isList } from '../../src/filters/auto/page-type.ts';
import { type Survey, surveyOf } from '../../src/filters/auto/survey.ts';
import type { Page, PageType } from '../../src/page/page.ts';
import type { Captured } from './captures.ts';
import { type Labels, labelsFor, weighingLosses } from './labels.ts';
import { seeded } from './random.ts';
import { type Labelled, withoutLayout } from './reshape.ts';
import { inPlainSite } from './shell.ts';
import { teasersFrom } from './teasers.ts';
import { abridged, anonymised, dated, grafted, shrunk, translated } from './vary.ts';

/** One labelled page. */
export interface Example extends Labels {
  sample: Sample;
  survey: Survey;
  site: string;
  fold: number;
  type: PageType;
  isVariant: boolean;
}

const FOREIGN_WEIGHT = 0.2;
/** Most pages of the data are articles, and their variants add more. */
const RARE_TYPE_WEIGHT = 1.5;
const SMALL_WEIGHT = 0.15;
const SMALL_SITES = 2;
const BUSY_WEIGHT = 0.4;
const VARIANTS_PER_UNDRAWN = 4;

/** The page as another country or decade might have built it, so that the model must do without words and names. */
function foreign(page: Page, random: () => number): Page {
  let variant = random() < 0.85 ? translated(page, random) : page;
  if (variant === page || random() < 0.6) variant = anonymised(variant, random() < 0.7);
  return random() < 0.5 ? dated(variant, random) : variant;
}

interface Original extends Labelled {
  sample: Sample;
  survey: Survey;
}

const typeOf = ({ kind, set }: Sample): PageType => PAGE_TYPES[kind] ?? (set === 'manuals' ? 'docs' : 'article');

/** Each version of a page, with its share of the page's weight. `donors` are threads and listings of the same fold. */
function variantsOf(original: Original, donors: Original[]): [Labelled, number][] {
  const { sample, page, labels, survey } = original;
  const random = seeded(hashText(sample.id));
  const pick = (): Original => donors[Math.floor(random() * donors.length)] ?? original;
  const variants: [Labelled, number][] = [[{ page: foreign(page, random), labels }, FOREIGN_WEIGHT]];
  if (sample.set === 'multilingual') return variants;
  const disguised = ({ page, labels }: Labelled): Labelled => {
    const worded = random() < 0.4 ? translated(page, random) : page;
    return { page: random() < 0.5 ? anonymised(worded, random() < 0.7) : worded, labels };
  };
  variants.push([disguised(shrunk(survey, labels, 200 * 30 ** random(), random)), SMALL_WEIGHT]);
  for (let copy = 0; copy < SMALL_SITES; copy++) {
    const small = shrunk(survey, labels, 40 * 80 ** random(), random);
    const plain = inPlainSite(small, pick(), surveyOf(small.page).title?.id ?? -1, isList(typeOf(sample)), random);
    const isDiscussed = plain && typeOf(sample) === 'article' && random() < 0.2;
    if (plain) variants.push([disguised(isDiscussed ? grafted(plain, pick(), random) : plain), SMALL_WEIGHT]);
  }
  for (let copy = 0; typeOf(sample) === 'article' && copy < (sample.set === 'wcxb' ? 1 : 3); copy++) {
    const short = abridged(original, random);
    const donor = random() < 0.7 ? pick() : undefined;
    const clutter = donor && (random() < 0.35 ? (teasersFrom(donor, random) ?? donor) : donor);
    const busy = clutter ? grafted(short, clutter, random) : short;
    variants.push([{ ...busy, page: foreign(busy.page, random) }, BUSY_WEIGHT]);
  }
  return variants;
}

export function examplesOf(pages: Iterable<[Sample, Captured]>): Example[] {
  const originals = [...pages].map(([sample, page]): Original => {
    const survey = surveyOf(page);
    return { sample, page, survey, labels: labelsFor(survey, sample, page.isContent) };
  });
  const labelled = originals.filter(({ labels }) => labels.weights.some(Boolean));
  const donors = labelled.filter(({ sample }) => /^(?:thread|listing)$/.test(typeOf(sample)));
  const donorsByFold = Array.from({ length: FOLDS }, (_, fold) =>
    donors.filter(({ sample }) => foldOf(sample) === fold),
  );
  return labelled.flatMap((original) => {
    const { sample, survey, labels } = original;
    const common = { sample, site: siteOf(sample), fold: foldOf(sample), type: typeOf(sample) };
    const variants = variantsOf(original, donorsByFold[common.fold] ?? []).map(([variant, share], at): Example => {
      const { labels } = variant;
      const page = (at + sample.url.length) % VARIANTS_PER_UNDRAWN === 0 ? withoutLayout(variant.page) : variant.page;
      const varied = surveyOf({ ...page, ...findPosts(page.blocks, page.boxes) });
      const scaled = { ...labels, weights: labels.weights.map((weight) => weight * share) };
      return { ...common, ...weighingLosses(varied, scaled, common.type), survey: varied, isVariant: true };
    });
    const share = common.type === 'article' || common.type === 'docs' ? 1 : RARE_TYPE_WEIGHT;
    const weighted = { ...labels, weights: labels.weights.map((weight) => weight * share) };
    return [{ ...common, ...weighingLosses(survey, weighted, common.type), survey, isVariant: false }, ...variants];
  });
}
