import type { Block, Box, PageType, Span } from '../../page/page.ts';
import type { Reason } from '../../page/verdict.ts';
import { Totals } from '../totals.ts';
import type { BoxFacts } from './boxes.ts';
import { findColumn, hasLittleFurniture } from './column.ts';
import { cutOff } from './cut-off.ts';
import { isBareLink } from './invariants/signs.ts';
import * as Landmark from './landmarks.ts';
import type { Prediction } from './model.ts';
import { PAGE_TYPES } from './page-type.ts';
import type { Survey } from './survey.ts';
import { MIN_PARAGRAPH_SIZE } from './text-shape.ts';

const SURE_OF_DOCS = 0.6;
const MENU_CUT_OFF = 0.5;
/**
 * The most chance that a paragraph needs, since a lost one is missed more than a stray one is minded. It is
 * least where the page has no one body.
 */
const PARAGRAPH_CUT_OFFS: Record<PageType, number> = {
  article: 0.35,
  docs: 0.5,
  thread: 0.35,
  product: 0.3,
  collection: 0.22,
  listing: 0.25,
  landing: 0.22,
};

/** The model's verdicts on a page, which the invariants then hold to its structure. */
export class Decision {
  readonly survey: Survey;
  readonly blocks: Block[];
  readonly boxes: Box[];
  readonly chances: Float32Array;
  readonly cutOff: number;
  readonly kept: Uint8Array;
  /** Set where an invariant has spoken. The first to speak has the last word. */
  readonly reasons: (Reason | undefined)[];
  readonly threadChance: number;
  readonly keepsComments: boolean;
  type: PageType;
  /** The box that holds the title and the content. */
  readonly column: number;
  /** A manual, or a site with little furniture. Such sites put no clutter among their text without marking it. */
  readonly isPlain: boolean;

  constructor(survey: Survey, { chances, types }: Prediction, keepsComments: boolean) {
    this.survey = survey;
    this.blocks = survey.page.blocks;
    this.boxes = survey.page.boxes;
    this.chances = chances;
    this.cutOff = cutOff(survey, chances);
    this.kept = new Uint8Array(chances.length);
    this.reasons = new Array(chances.length).fill(undefined);
    this.threadChance = types[PAGE_TYPES.indexOf('thread')] as number;
    this.keepsComments = keepsComments;
    this.type = PAGE_TYPES[types.indexOf(Math.max(...types))] as PageType;
    const paragraphCutOff = Math.min(this.cutOff, PARAGRAPH_CUT_OFFS[this.type]);
    // A page with little to say has a low cut-off, which any long menu or sidebar would pass.
    const menuCutOff = this.type === 'article' || this.type === 'docs' ? MENU_CUT_OFF : this.cutOff;
    for (let at = 0, { judged, sizes } = survey; at < judged.length; at++) {
      const id = judged[at] as number;
      const chance = chances[id] as number;
      if (chance < paragraphCutOff) continue;
      const block = this.blocks[id] as Block;
      const isApart = (this.factsOf(block).landmarks & Landmark.ASIDE) !== 0;
      const isParagraph = (sizes[id] as number) >= MIN_PARAGRAPH_SIZE && !isApart;
      if (isParagraph || chance >= (isApart || isBareLink(block) ? menuCutOff : this.cutOff)) this.kept[id] = 1;
    }
    this.isPlain = (types[PAGE_TYPES.indexOf('docs')] as number) > SURE_OF_DOCS || hasLittleFurniture(this);
    this.column = findColumn(this);
  }

  /** A block that the model had not kept is kept as `context`, unless another reason is given. */
  keep(id: number, why: Reason = 'context'): void {
    if (this.reasons[id]) return;
    this.reasons[id] = this.kept[id] ? 'content' : why;
    this.kept[id] = 1;
  }

  drop({ start, end }: Span, why: Reason): void {
    for (let id = start; id < end; id++) {
      if (this.reasons[id]) continue;
      this.kept[id] = 0;
      this.reasons[id] = why;
    }
  }

  factsOf({ box }: Block): BoxFacts {
    return this.survey.facts[box] as BoxFacts;
  }

  /** The sizes of the blocks that are kept so far. */
  keptSizes(): Totals {
    const { kept } = this;
    const { sizes } = this.survey;
    const sums = new Int32Array(kept.length + 1);
    for (let id = 0, sum = 0; id < kept.length; sums[++id] = sum) if (kept[id]) sum += sizes[id] as number;
    return new Totals(sums);
  }

  /** The blocks with text on which the model said no and no invariant has spoken. */
  undecided(): Block[] {
    const { blocks, kept, reasons } = this;
    const found: Block[] = [];
    for (let at = 0, { judged } = this.survey; at < judged.length; at++) {
      const id = judged[at] as number;
      if (!kept[id] && !reasons[id]) found.push(blocks[id] as Block);
    }
    return found;
  }
}
