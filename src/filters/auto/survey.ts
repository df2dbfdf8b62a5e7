import type { Box, Page } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import { Candidate } from './candidate.ts';
import { findProse, type Prose } from './prose.ts';
import { type Region, type Regions, regionsOf } from './regions.ts';
import { textShape } from './text-shape.ts';

const MIN_HEADLINE_SIZE = 18;

/** The measurements that every part of the model shares, taken once. */
export interface Survey extends Regions {
  page: Page;
  /** One for each block. */
  candidates: Candidate[];
  judged: Candidate[];
  size: Totals;
  linked: Totals;
  prices: Totals;
  /** The block that shows the title. */
  title: Candidate | undefined;
  /** The most unlinked text that any one group has. */
  mostUnlinked: number;
  prose: Prose;
}

/**
 * The title's own text counts for more than the top level, even where it is no heading. A top heading may add a kicker
 * to it, and a breadcrumb ends in it. The first of equals wins.
 */
function titleRank({ block: { text, level, linkChars }, region }: Candidate, title: string): number {
  if (text !== title) return level !== 1 ? 0 : text.includes(title) || title.includes(text) ? 3 : 2;
  if (level) return level === 1 ? 6 : 5;
  return linkChars > 0 ? 0 : region.apart || region.unit?.box.role === 'list' ? 1 : 2;
}

/** `originals` holds the first candidate with each text. */
function measure(candidate: Candidate, originals: Map<string, Candidate>): void {
  const { text, linkChars } = candidate.block;
  const { isMenu, isBanner } = candidate.region;
  const chars = isBanner ? 0 : text.length;
  let size = chars;
  if (chars > 0 && !(isMenu && 5 * linkChars > 4 * chars)) {
    const original = originals.get(text);
    if (original) candidate.original = original;
    else originals.set(text, candidate);
    candidate.isJudged = true;
    candidate.shape = original ? original.shape : textShape(text);
    size = candidate.shape.size;
  }
  candidate.original.copies++;
  candidate.size = size;
  candidate.linked = linkChars >= chars ? size : size === chars ? linkChars : ((size * linkChars) / chars) | 0;
}

export function surveyOf(page: Page): Survey {
  const { blocks, boxes, metadata } = page;
  const regions = regionsOf(page);
  const candidates: Candidate[] = [];
  const judged: Candidate[] = [];
  const size = new Totals(blocks.length);
  const linked = new Totals(blocks.length);
  const prices = new Totals(blocks.length);
  const originals = new Map<string, Candidate>();
  let previous: Candidate | undefined;
  // Dates and bylines stand between a headline and its blurb.
  let lastText: Candidate | undefined;
  let title: Candidate | undefined;
  let bestRank = 0;
  let mostUnlinked = 0;
  for (const block of blocks) {
    const candidate = new Candidate(
      block,
      boxes[block.box] as Box,
      regions.regionsByBox[block.box] as Region,
      previous,
    );
    if (block.heading >= 0) candidate.heading = candidates[block.heading];
    measure(candidate, originals);
    previous = candidate;
    candidates.push(candidate);
    if (candidate.isJudged) judged.push(candidate);
    size.add(candidate.size);
    linked.add(candidate.linked);
    prices.add(candidate.shape.hasPrice ? 1 : 0);
    const { group } = candidate.region;
    group.size += candidate.size;
    group.linked += candidate.linked;
    group.marks += candidate.shape.marks;
    group.count++;
    if (lastText?.region.group !== group) group.runs++;
    if (lastText && lastText.linked >= MIN_HEADLINE_SIZE && 3 * lastText.linked > 2 * lastText.size) group.blurbs++;
    if (candidate.size >= MIN_HEADLINE_SIZE) lastText = candidate;
    if (group.size - group.linked > mostUnlinked) mostUnlinked = group.size - group.linked;
    const rank = block.level || block.text === metadata.title ? titleRank(candidate, metadata.title) : 0;
    if (rank > bestRank) {
      title = candidate;
      bestRank = rank;
    }
  }
  const survey = { ...regions, page, candidates, judged, size, linked, prices, title, mostUnlinked };
  return { ...survey, prose: findProse(survey) };
}
