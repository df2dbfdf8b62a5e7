import type { Block, Box } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';
import { ELSEWHERE, linkTargets, OPENING } from '../links.ts';
import { isControl } from './signs.ts';

/** Links to share a page lead elsewhere too, but are a word each, under a label that the model drops. */
const MIN_MEAN_SIZE = 18;
const MAX_LABEL_SIZE = 40;

/** The lines with links from `start` on that are built alike and lie inside the column, but in no box that is set apart there. */
function likeLines(decision: Decision, start: number): Block[] {
  const { blocks, boxes, column } = decision;
  const { group, apart } = decision.factsOf(blocks[start] as Block);
  if (apart > column && (boxes[apart] as Box).start >= start - 1) return [];
  let end = start;
  const isAlike = (line: Block): boolean => line.linkChars > 0 && decision.factsOf(line).group === group;
  while (end < (boxes[column] as Box).end && isAlike(blocks[end] as Block)) end++;
  return blocks.slice(start, end);
}

export function keepSources(decision: Decision): void {
  const { blocks, kept, survey, reasons } = decision;
  const { start, end } = decision.boxes[decision.column] as Box;
  const targetOf = linkTargets(survey.page.metadata.url);
  for (let id = Math.max(start, survey.title) + 2; id < end - 1; id++) {
    if (!(blocks[id + 1] as Block).linkChars) continue;
    const label = blocks[id] as Block;
    const before = blocks[id - 1]?.kind === 'rule' ? id - 2 : id - 1;
    const isLabel = label.text !== '' && label.linkChars === 0 && (survey.sizes[id] as number) <= MAX_LABEL_SIZE;
    if (!kept[before] || !isLabel || reasons[id] === 'boilerplate') continue;
    const lines = likeLines(decision, id + 1).filter((line) => !isControl(decision, line));
    const cited = lines.filter(({ content }) => targetOf(content) % OPENING === ELSEWHERE);
    const size = survey.size.between(id + 1, id + 1 + lines.length);
    const isTerse = size < MIN_MEAN_SIZE * lines.length && (decision.chances[id] as number) < decision.cutOff;
    if (lines.length === 0 || 3 * cited.length < 2 * lines.length || isTerse) continue;
    if (lines.length === 1 && !decision.isPlain) continue;
    for (const line of [label, ...lines]) decision.keep(line.id);
    id += lines.length;
  }
}
