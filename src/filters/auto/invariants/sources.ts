import type { Candidate } from '../candidate.ts';
import type { Decision } from '../decision.ts';
import { ELSEWHERE, linkTargets, OPENING } from '../links.ts';
import type { Region } from '../regions.ts';
import { isControl } from './signs.ts';

/** Links to share a page lead elsewhere too, but are a word each, under a label that the model drops. */
const MIN_MEAN_SIZE = 18;
const MAX_LABEL_SIZE = 40;

/** The lines with links from `first` on that are built alike and lie inside the column, but in no box that is set apart there. */
function likeLines(first: Candidate, column: Region): Candidate[] {
  const { group, apart } = first.region;
  const lines: Candidate[] = [];
  if (apart && apart.index > column.index && apart.start >= first.id - 1) return lines;
  let line: Candidate | undefined = first;
  for (; line?.block.linkChars && line.region.group === group && line.id < column.end; line = line.next)
    if (!isControl(line)) lines.push(line);
  return lines;
}

export function keepSources(decision: Decision): void {
  const { column, survey, titleId } = decision;
  const targetOf = linkTargets(survey.page.metadata.url);
  for (const label of decision.within({ start: Math.max(column.start, titleId) + 2, end: column.end })) {
    const { previous, next, block } = label;
    if (!next?.block.linkChars || !block.text || block.linkChars > 0 || label.size > MAX_LABEL_SIZE) continue;
    const before = previous?.block.kind === 'rule' ? previous.previous : previous;
    if (!before?.isKept || label.reason === 'boilerplate') continue;
    const lines = likeLines(next, column);
    const cited = lines.filter((line) => targetOf(line.block.content) % OPENING === ELSEWHERE);
    const size = lines.reduce((sum, line) => sum + line.size, 0);
    const isTerse = size < MIN_MEAN_SIZE * lines.length && label.chance < decision.cutOff;
    if (lines.length < (decision.isPlain ? 1 : 2) || 3 * cited.length < 2 * lines.length || isTerse) continue;
    for (const line of [label, ...lines]) line.keep();
  }
}
