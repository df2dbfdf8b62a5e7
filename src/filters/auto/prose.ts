import type { Candidate } from './candidate.ts';
import type { Region } from './regions.ts';
import type { Survey } from './survey.ts';

const MIN_PARAGRAPH_SIZE = 25;
const MIN_LEAD_PARAGRAPH_SIZE = 100;
const MAX_BLOCKS_TO_LEAD = 25;
const MAX_LINKS_IN_LEAD = 2;

/** Where the running text is, judged as Readability does: by length, punctuation and links, and by no word or name. */
export interface Prose {
  /** The region with the best score. */
  best: Region;
  /** The size of the running text that follows the title, up to the first run of links. */
  leadSize: number;
}

function leadSizeAfter(title: Candidate): number {
  let lead = 0;
  for (let line = title.next, links = 0; line && links <= MAX_LINKS_IN_LEAD; line = line.next) {
    if (2 * line.linked > line.size) links += lead && 1;
    else if (line.size >= MIN_LEAD_PARAGRAPH_SIZE) lead += line.size;
    if (lead === 0 && line.id > title.id + MAX_BLOCKS_TO_LEAD) break;
  }
  return lead;
}

/** Each paragraph scores for the region that holds it, and less for the next two around that. */
export function findProse({ root, regions, judged, size, linked, title }: Omit<Survey, 'prose'>): Prose {
  for (const candidate of judged) {
    const unlinked = candidate.size - candidate.linked;
    if (unlinked < MIN_PARAGRAPH_SIZE) continue;
    const { id, shape, holder } = candidate;
    // An article follows its title. What comes before that, or after many links, is more likely to be about another.
    const nearness = !title ? 4 : id < title.id ? 2 : 1 + 2800 / (400 + linked.between(title.id, id));
    const points = (nearness * (1 + Math.min(shape.marks, 20) + Math.min(unlinked >> 6, 8))) | 0;
    holder.prose += 6 * points;
    if (holder !== root) holder.larger.prose += 3 * points;
    if (holder.larger !== root) holder.larger.larger.prose += points;
  }
  let best = root;
  for (const region of [root, ...regions]) {
    if (region.prose === 0) continue;
    region.prose = (region.prose * (1 - linked.in(region) / (size.in(region) + 1))) | 0;
    if (region.prose > best.prose) best = region;
  }
  return { best, leadSize: title ? leadSizeAfter(title) : 0 };
}
