import { capture } from '../../../../src/capture/capture.ts';
import { Decision } from '../../../../src/filters/auto/decision.ts';
import { PAGE_TYPES } from '../../../../src/filters/auto/page-type.ts';
import { surveyOf } from '../../../../src/filters/auto/survey.ts';
import { parseHtml } from '../../../../src/library/node/index.ts';
import { documentOf } from './sites.ts';

export const pageOf = async (body) =>
  (await capture(parseHtml(documentOf('Winter stores', body), { url: 'https://bees.example/stores' }))).page;

function chanceOf(text) {
  if (/YES|\(Note/.test(text)) return 0.95;
  return text.includes('MAYBE') ? 0.6 : text.includes('NEARLY') ? 0.22 : 0.06;
}

/** A decision in which the model's part is given: 0.95 for a text with "YES" or "(Note", 0.6 for "MAYBE", 0.22 for "NEARLY", else 0.06. */
export async function decisionOn(body, type = 'article', keepsComments = false) {
  const survey = surveyOf(await pageOf(body));
  for (const candidate of survey.candidates) candidate.chance = chanceOf(candidate.block.text);
  return new Decision(
    survey,
    Object.fromEntries(PAGE_TYPES.map((other) => [other, Number(other === type)])),
    keepsComments,
  );
}

export const keptText = ({ candidates }) =>
  candidates.flatMap(({ isKept, block }) => (isKept ? block.text || JSON.stringify(block.content) : [])).join('\n');
