import type { Box, PageType } from '../../page/page.ts';
import { cutOff } from './cut-off.ts';
import { Decision } from './decision.ts';
import { mendFlow } from './mend/flow.ts';
import { mendHeadings } from './mend/headings.ts';
import { mendPictures } from './mend/pictures.ts';
import { mendPrice } from './mend/price.ts';
import { mendRepeats } from './mend/repeats.ts';
import { mendTeasers } from './mend/teasers.ts';
import { mendThreads } from './mend/threads.ts';
import { mendUnits } from './mend/units.ts';
import { PAGE_TYPES } from './page-type.ts';
import { isReference } from './reference.ts';
import { notableBoxes, type Survey } from './survey.ts';

const MAX_BANNER_CHARS = 1500;
const MAX_SIGN_UP_CHARS = 250;
const MIN_TEXT_CHARS = 1000;

/** The model sees neither what is fixed to the window nor form fields. */
function isBanner({ size, title }: Survey, box: Box): boolean {
  if (box.start <= title && title < box.end) return false;
  if (box.pinned) return size.in(box) < Math.min(MAX_BANNER_CHARS, size.all);
  return !!box.asksForEmail && size.in(box) < Math.min(MAX_SIGN_UP_CHARS, size.all / 4);
}

/** A bare title is no answer to a page full of text. Keeping nothing lets the chain fall back, and say so. */
function missesTheText({ kept, survey }: Decision): boolean {
  const keepsOnlyTitle = kept.indexOf(1) === survey.title && kept.lastIndexOf(1) === survey.title;
  return keepsOnlyTitle && survey.size.all - survey.linked.all > MIN_TEXT_CHARS;
}

/** From the model's scores to verdicts that respect the page's structure. */
export function decide(survey: Survey, chances: Float32Array, types: number[], keepComments: boolean): Decision {
  const banners = notableBoxes(survey).filter((box) => isBanner(survey, box));
  for (const { start, end } of banners) chances.fill(0, start, end);
  const isManual = isReference(survey);
  const type = isManual ? 'docs' : (PAGE_TYPES[types.indexOf(Math.max(...types))] as PageType);
  const decision = new Decision(survey, chances, cutOff(survey, chances), type);
  for (const { start, end } of banners) decision.set(start, end, false, 'boilerplate');
  mendThreads(decision, isManual ? 0 : (types[PAGE_TYPES.indexOf('thread')] as number), keepComments);
  if (decision.type === 'product') mendPrice(decision);
  mendFlow(decision);
  mendUnits(decision);
  mendRepeats(decision);
  mendHeadings(decision);
  // What the rules brought back may now enclose more.
  if (decision.isSimple) {
    mendFlow(decision);
    mendUnits(decision);
  }
  mendTeasers(decision);
  mendPictures(decision);
  if (missesTheText(decision)) decision.kept.fill(0);
  return decision;
}
