import type { PageType, Span } from '../../page/page.ts';
import type { Reason } from '../../page/verdict.ts';
import { Totals } from '../totals.ts';
import type { Candidate } from './candidate.ts';
import { findColumn, hasLittleFurniture } from './column.ts';
import { cutOff } from './cut-off.ts';
import { isBareLink } from './invariants/signs.ts';
import * as Landmark from './landmarks.ts';
import { likeliestOf, type TypeChances } from './page-type.ts';
import type { Region } from './regions.ts';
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
  docs: 0.35,
  thread: 0.35,
  product: 0.22,
  collection: 0.16,
  listing: 0.22,
  landing: 0.16,
};

/** Turns the candidates' chances into the model's verdicts, which the invariants then hold to the page's structure. */
export class Decision {
  readonly survey: Survey;
  readonly candidates: Candidate[];
  readonly cutOff: number;
  readonly types: TypeChances;
  readonly keepsComments: boolean;
  type: PageType;
  /** The region that holds the title and the content. */
  readonly column: Region;
  /** A manual, or a site with little furniture. Such sites put no clutter among their text without marking it. */
  readonly isPlain: boolean;
  /** The title's place, or -1, so that every block of a page with none comes after it. */
  readonly titleId: number;

  constructor(survey: Survey, types: TypeChances, keepsComments: boolean) {
    this.survey = survey;
    this.candidates = survey.candidates;
    this.cutOff = cutOff(survey.judged);
    this.types = types;
    this.keepsComments = keepsComments;
    this.type = likeliestOf(types);
    this.titleId = survey.title?.id ?? -1;
    const paragraphCutOff = Math.min(this.cutOff, PARAGRAPH_CUT_OFFS[this.type]);
    // A page with little to say has a low cut-off, which any long menu or sidebar would pass.
    const menuCutOff = this.type === 'article' || this.type === 'docs' ? MENU_CUT_OFF : this.cutOff;
    for (const candidate of survey.judged) {
      const { chance, size, block } = candidate;
      if (chance < paragraphCutOff) continue;
      const isAside = candidate.isIn(Landmark.ASIDE);
      const isParagraph = size >= MIN_PARAGRAPH_SIZE && !isAside;
      candidate.isKept = isParagraph || chance >= (isAside || isBareLink(block) ? menuCutOff : this.cutOff);
    }
    this.isPlain = types.docs > SURE_OF_DOCS || hasLittleFurniture(this.candidates);
    this.column = findColumn(this);
  }

  within({ start, end }: Span): Candidate[] {
    return this.candidates.slice(start, end);
  }

  dropAll(span: Span, why: Reason): void {
    for (const candidate of this.within(span)) candidate.drop(why);
  }

  /** The sizes of the blocks that are kept so far. */
  keptSizes(): Totals {
    return Totals.of(this.candidates, keptSize);
  }

  /** The blocks with text on which the model said no and no invariant has spoken. */
  undecided(): Candidate[] {
    return this.survey.judged.filter(isUndecided);
  }
}

const keptSize = ({ isKept, size }: Candidate): number => (isKept ? size : 0);
const isUndecided = ({ isKept, reason }: Candidate): boolean => !isKept && !reason;
