import type { Block, Box, BoxRole, Page, Span } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import * as Landmark from './landmarks.ts';
import { type Naming, namer } from './namings.ts';

/** A container counts as larger only if it adds an eighth to the text, and this much. */
const GROWTH_CHARS = 20;
const KINDS_PER_GROUP = 0x10000;
const MAX_BANNER_CHARS = 1500;
const MAX_SIGN_UP_CHARS = 400;
const UNITS = new Set<BoxRole>(['list', 'table', 'quote', 'callout']);

/** The regions that are reached through the same kinds of box, and the sums over their own blocks. */
export class Group {
  readonly index: number;
  /** Its first block. */
  readonly start: number;
  size = 0;
  linked = 0;
  count = 0;
  marks = 0;
  /** How many of its blocks follow one of another group, and how many a linked headline. */
  runs = 0;
  blurbs = 0;
  /** Its likely content, by the first guess. */
  likely = 0;
  /** The latest of its regions to be first among its siblings. */
  eldest: Region | undefined = undefined;

  constructor(index: number, start: number) {
    this.index = index;
    this.start = start;
  }
}

/** What the model knows of a box. All the boxes of a menu share the menu's region. */
export class Region implements Span {
  readonly box: Box;
  /** The box's own. Of two regions around one block, the inner has the greater. */
  readonly index: number;
  readonly start: number;
  readonly end: number;
  readonly parent: Region | undefined;
  readonly naming: Naming;
  readonly group: Group;
  readonly depth: number;
  readonly chars: number;
  readonly landmarks: number;
  /** The nearest region, itself included, that sets itself apart by its tag or names. */
  readonly apart: Region | undefined;
  /** The nearest list, table, quote or callout, itself included. */
  readonly unit: Region | undefined;
  /** The nearest region around it that holds clearly more text, or else the root. */
  readonly larger: Region;
  /** A `nav` or `footer` element that is not the bulk of the page. */
  readonly isMenu: boolean;
  /** In a small box that is fixed to the window, which the model is not shown: saved pages cannot teach it these. */
  isBanner = false;
  /** The first of its siblings of the same kind, and how many of them there are. */
  eldest: Region = this;
  repeats = 1;
  /** The nearest region, itself included, that is one of three or more alike and holds several blocks. */
  card: Region | undefined = undefined;
  /** Its score for running text. */
  prose = 0;
  /** The nearest regions, itself included, that also hold the title, and the best prose. */
  titleHolder: Region = this;
  proseHolder: Region = this;
  /** What the names on the way to it add to the first guess, and the most damning of them. */
  inherited = 0;
  worstName = 0;

  constructor(box: Box, index: number, outer: Region | undefined, naming: Naming, group: Group, text: Totals) {
    const { role } = box;
    const { tagged, named } = naming;
    const chars = text.in(box);
    // Page-wide wrappers carry names such as "has-sidebar".
    const isPart = 5 * chars < 3 * text.all;
    const ofRole = role ? Landmark.ofTagOrRole(role) : 0;
    // A note is often an `aside`, or is named as a sidebar, and is part of the text all the same.
    const opened =
      (ofRole | named) & Landmark.NOTE ? Landmark.NOTE : ofRole | tagged | (isPart ? named : named & Landmark.MAIN);
    // A sidebar's title is named after it, and is no further apart than the rest of it.
    const isOwnPart =
      box.end - box.start === 1 && !!outer && outer.apart === outer && (opened & ~outer.landmarks) === 0;
    const isApart =
      (opened & Landmark.APART && !isOwnPart) || box.pinned || (box.asksForEmail && chars < MAX_SIGN_UP_CHARS);
    this.box = box;
    this.index = index;
    this.start = box.start;
    this.end = box.end;
    this.parent = outer;
    this.naming = naming;
    this.group = group;
    this.depth = outer ? outer.depth + 1 : 1;
    this.chars = chars;
    this.landmarks = (outer ? outer.landmarks : 0) | opened;
    this.apart = isPart && isApart ? this : outer?.apart;
    this.unit = role && UNITS.has(role) ? this : outer?.unit;
    this.larger = !outer ? this : outer.chars > chars + (chars >> 3) + GROWTH_CHARS ? outer : outer.larger;
    this.isMenu = isPart && (opened & tagged & (Landmark.NAV | Landmark.FOOTER)) !== 0;
  }

  holds(id: number): boolean {
    return id >= this.start && id < this.end;
  }
}

export interface Regions {
  root: Region;
  /** All but the root, each after its parent. */
  regions: Region[];
  /** By the index of a box. */
  regionsByBox: Region[];
  groups: Group[];
}

const holdsTitle = (blocks: Block[], { start, end }: Box): boolean =>
  blocks.slice(start, end).some(({ level, linkChars }) => level === 1 && linkChars === 0);

export function regionsOf({ blocks, boxes }: Page): Regions {
  const text = Totals.of(blocks, (block) => block.text.length);
  const namingOf = namer();
  const groupsByPath = new Map<number, Group>();
  const regions: Region[] = [];
  const regionsByBox: Region[] = [];
  for (const box of boxes) {
    const outer = box.parent < 0 ? undefined : regionsByBox[box.parent];
    if (outer?.isMenu) {
      regionsByBox.push(outer);
      continue;
    }
    const naming = namingOf(box);
    const path = (outer ? outer.group.index + 1 : 0) * KINDS_PER_GROUP + naming.kind;
    let group = groupsByPath.get(path);
    if (!group) {
      group = new Group(groupsByPath.size, box.start);
      groupsByPath.set(path, group);
    }
    const region = new Region(box, regionsByBox.length, outer, naming, group, text);
    region.isBanner =
      !!outer?.isBanner ||
      (!!box.pinned && region.chars < Math.min(MAX_BANNER_CHARS, text.all) && !holdsTitle(blocks, box));
    if (group.eldest && group.eldest.parent === outer) {
      region.eldest = group.eldest;
      group.eldest.repeats++;
    } else group.eldest = region;
    regionsByBox.push(region);
    if (outer) regions.push(region);
  }
  for (const region of regions) {
    region.repeats = region.eldest.repeats;
    region.card = region.repeats >= 3 && region.end - region.start > 1 ? region : region.parent?.card;
  }
  const [root] = regionsByBox;
  if (!root) throw new Error('A page has a root box.');
  return { root, regions, regionsByBox, groups: [...groupsByPath.values()] };
}
