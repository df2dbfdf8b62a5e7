import { capture } from '../../../../src/capture/capture.ts';
import { Decision } from '../../../../src/filters/auto/decision.ts';
import { PAGE_TYPES } from '../../../../src/filters/auto/page-type.ts';
import { surveyOf } from '../../../../src/filters/auto/survey.ts';
import { parseHtml } from '../../../../src/library/node/index.ts';
import { documentOf } from './sites.ts';

export const pageOf = async (body) =>
  (await capture(parseHtml(documentOf('Winter stores', body), { url: 'https://bees.example/stores' }))).page;

/** A decision in which the model's part is given: 0.95 for a text with "YES" or "(Note", 0.6 for "MAYBE", 0.22 for "NEARLY", else 0.06. */
export async function decisionOn(body, type = 'article', keepsComments = false) {
  const page = await pageOf(body);
  const chances = Float32Array.from(page.blocks, ({ text }) => {
    if (/YES|\(Note/.test(text)) return 0.95;
    return text.includes('MAYBE') ? 0.6 : text.includes('NEARLY') ? 0.22 : 0.06;
  });
  const types = PAGE_TYPES.map((other) => Number(other === type));
  return new Decision(surveyOf(page), { chances, types }, keepsComments);
}

export const keptText = ({ blocks, kept }) =>
  blocks.flatMap(({ id, text, content }) => (kept[id] ? text || JSON.stringify(content) : [])).join('\n');
