import { foldOf, PAGE_TYPES, type Sample } from '../../bench/extraction/samples.ts';
import { hashText } from '../../src/filters/auto/hash.ts';
import { type Survey, surveyOf } from '../../src/filters/auto/survey.ts';
import type { Page, PageType } from '../../src/page/page.ts';
import { type Labels, labelsFor } from './labels.ts';
import { seeded } from './random.ts';
import { anonymised, shrunk } from './vary.ts';

/** One labelled page. */
export interface Example extends Labels {
  survey: Survey;
  fold: number;
  type: PageType | undefined;
}

const VARIANT_WEIGHT = 0.3;

/** The page itself, and where it has a reference text, a smaller or plainer version of it. */
export function examplesOf(sample: Sample, page: Page): Example[] {
  const survey = surveyOf(page);
  const labels = labelsFor(survey, sample);
  const original: Example = {
    ...labels,
    survey,
    fold: foldOf(sample),
    type: PAGE_TYPES[sample.kind],
  };
  if (!sample.reference || !labels.weights.some(Boolean)) return [original];
  const random = seeded(hashText(sample.id));
  const isSmall = random() < 0.75;
  const variant = isSmall ? shrunk(page, labels, random) : { page, labels };
  const plain = !isSmall || random() < 0.5 ? anonymised(variant.page, random() < 0.7) : variant.page;
  const weights = variant.labels.weights.map((weight) => weight * VARIANT_WEIGHT);
  return [original, { ...original, survey: surveyOf(plain), targets: variant.labels.targets, weights }];
}
