import { hashText } from '../../src/filters/auto/hash.ts';
import { isBareLink } from '../../src/filters/auto/invariants/signs.ts';
import type { Survey } from '../../src/filters/auto/survey.ts';
import type { Block, Box, Page, Span } from '../../src/page/page.ts';
import type { Labels } from './labels.ts';
import { shuffled } from './random.ts';
import { drawnAlike, type Labelled, only, reduced, reweighed } from './reshape.ts';

const LANDMARKS = /^(?:article|aside|footer|form|header|main|nav|section)$/;

/** As many sites are built: generated class names, a `div` for everything, and no structured data. */
export function anonymised(page: Page, dropsLandmarks: boolean): Page {
  const scrambled = (names: string | undefined): string =>
    names ? (hashText(names.replace(/#.*|\d/g, '') + page.blocks.length) * 251).toString(36) : '';
  // A home page is still known by its address, and no other page passes for one.
  const { origin, pathname } = new URL(page.metadata.url);
  return {
    ...page,
    metadata: { title: page.metadata.title, url: `${origin}/${pathname === '/' ? '' : scrambled(pathname)}` },
    declaredTypes: [],
    blocks: page.blocks.map((block) => ({ ...block, names: scrambled(block.names) })),
    boxes: page.boxes.map((box) => ({
      ...box,
      names: scrambled(box.names),
      tag: dropsLandmarks && LANDMARKS.test(box.tag) ? 'div' : box.tag,
    })),
  };
}

const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz'];

/** In a language that the model has not seen: its letters are swapped, and all else stays. */
export function translated(page: Page, random: () => number): Page {
  const swapped = shuffled(ALPHABET, random);
  const cipher = new Map(
    ALPHABET.flatMap((letter, at) => [
      [letter, swapped[at] as string],
      [letter.toUpperCase(), (swapped[at] as string).toUpperCase()],
    ]),
  );
  const codes = Uint16Array.from(
    { length: 128 },
    (_, code) => cipher.get(String.fromCharCode(code))?.charCodeAt(0) ?? code,
  );
  const translate = (text: string): string => {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; at++) bytes[at] = codes[bytes[at] as number] ?? (bytes[at] as number);
    return bytes.toString();
  };
  return {
    ...page,
    metadata: {
      ...page.metadata,
      title: translate(page.metadata.title),
      description: translate(page.metadata.description ?? ''),
    },
    blocks: page.blocks.map((block) => ({ ...block, text: translate(block.text) })),
    boxes: page.boxes.map((box) => ({ ...box })),
  };
}

/** As pages were once built: no landmarks, and often line breaks for paragraphs and styled text for headings. */
export function dated(page: Page, random: () => number): Page {
  const [losesParagraphs, losesHeadings, losesLists] = [random() < 0.6, random() < 0.5, random() < 0.3];
  const blocks = page.blocks.map((block): Block => {
    const { tag, parent } = page.boxes[block.box] as Box;
    const box = losesParagraphs && tag === 'p' ? parent : block.box;
    if (!losesHeadings) return { ...block, box };
    return { ...block, box, heading: -1, level: undefined, kind: block.level ? 'paragraph' : block.kind };
  });
  const isLost = (tag: string): boolean =>
    LANDMARKS.test(tag) || (losesHeadings && /^h\d$/.test(tag)) || (losesLists && /^(?:ul|li)$/.test(tag));
  const boxes = page.boxes.map((box) => (isLost(box.tag) ? { ...box, tag: 'div', role: undefined } : { ...box }));
  const plain = { ...page, blocks, boxes, declaredTypes: [] };
  return only(
    plain,
    blocks.map(() => true),
    (box) => losesParagraphs && box.tag === 'p' && blocks[box.start]?.box === box.parent && box.end - box.start === 1,
  );
}

/** A short report on a page that is as busy as ever. */
export function abridged(labelled: Labelled, random: () => number): Labelled {
  let budget = 400 * 8 ** random();
  const stays = labelled.page.blocks.map(({ id, text }) => {
    if ((labelled.labels.targets[id] as number) < 0.5) return true;
    budget -= text.length;
    return budget + text.length > 0;
  });
  return reduced(labelled, stays);
}

/**
 * With another page's content set a little after its own, as clutter: a thread makes comments, and a listing makes
 * teasers. Few pages of the data have long runs of either, since most sites now add them by script.
 */
export function grafted({ page, labels }: Labelled, donor: Labelled, random: () => number): Labelled {
  const lastContent = labels.targets.findLastIndex((target) => target > 0.5);
  const places = page.boxes.filter(({ end, parent }) => parent >= 0 && end > lastContent && end < lastContent + 30);
  const outermost = places.filter(({ end, parent }) => (page.boxes[parent] as Box).end > end || random() < 0.2);
  const neighbour = outermost[Math.floor(random() * outermost.length)];
  const first = donor.page.blocks.findIndex(
    ({ id, level }) => (donor.labels.targets[id] as number) > 0.5 && level !== 1,
  );
  if (!neighbour || first < 0) return { page, labels };
  const last = Math.min(
    first + 15 + 120 * random(),
    donor.labels.targets.findLastIndex((target) => target > 0.5),
  );
  const graft = only(
    donor.page,
    donor.page.blocks.map(({ id, level }) => id >= first - 3 && id <= last && level !== 1),
  );
  const [at, added] = [neighbour.end, graft.blocks.length];
  const boxAt = page.boxes.findLastIndex(({ start }) => start < at) + 1;
  const around = new Set<number>();
  for (let index = neighbour.parent; index >= 0; index = (page.boxes[index] as Box).parent) around.add(index);
  const movedBox = (index: number): number => (index < boxAt ? index : index + graft.boxes.length);
  const movedBlock = (id: number): number => (id < at ? id : id + added);
  const boxes = page.boxes.map((box, index) => ({
    ...box,
    parent: movedBox(box.parent),
    start: movedBlock(box.start),
    end: box.start >= at || around.has(index) ? box.end + added : box.end,
  }));
  const wrapperNames = donor.page.thread && random() < 0.3 ? 'comments' : '';
  const graftBoxes = graft.boxes.map(
    (box): Box => ({
      ...box,
      tag: /^(?:html|body|main)$/.test(box.tag) ? 'div' : box.tag,
      names: box.end - box.start === added ? wrapperNames : box.names,
      parent: box.parent < 0 ? neighbour.parent : box.parent + boxAt,
      start: box.start + at,
      end: box.end + at,
    }),
  );
  const blocks = page.blocks.map((block) => ({
    ...block,
    id: movedBlock(block.id),
    box: movedBox(block.box),
    heading: movedBlock(block.heading),
  }));
  const graftBlocks = graft.blocks.map((block) => ({
    ...block,
    id: block.id + at,
    box: block.box + boxAt,
    heading: block.heading < 0 ? -1 : block.heading + at,
  }));
  const targets = Float32Array.from([...labels.targets].toSpliced(at, 0, ...graftBlocks.map(() => 0)));
  const whole = {
    ...page,
    blocks: blocks.toSpliced(at, 0, ...graftBlocks),
    boxes: boxes.toSpliced(boxAt, 0, ...graftBoxes),
  };
  return reweighed(
    drawnAlike(whole, ({ id }) => id >= at && id < at + added),
    targets,
  );
}

/**
 * A small page: up to `size` characters each from the start and a later stretch of the content, and some of what surrounds it. Most are tidy, with nothing
 * among the content but what sets itself apart. The data has few such pages, and the web has many.
 */
export function shrunk(survey: Survey, labels: Labels, size: number, random: () => number): Labelled {
  const { page, candidates } = survey;
  const title = survey.title?.id ?? -1;
  const isContent = (id: number): boolean => (labels.targets[id] as number) > 0.5 || id === title;
  // A stretch of a table of contents would look like any archive, with nothing left to tell them apart.
  const content = page.blocks.filter((block) => isContent(block.id) && !isBareLink(block));
  const stays = page.blocks.map(({ id }) => !isContent(id) || id === title);
  for (const from of [0, Math.floor(random() * content.length)]) {
    let budget = size * random();
    for (const { id, text } of content.slice(from)) {
      if (budget <= 0) break;
      stays[id] = true;
      budget -= text.length;
    }
  }
  const isTidy = random() < 0.7;
  const dropRate = 0.1 + 0.5 * random();
  const holdsContent = ({ start, end }: Span): boolean => content.some(({ id }) => start <= id && id < end);
  for (const box of page.boxes) if (!holdsContent(box) && random() < dropRate) stays.fill(false, box.start, box.end);
  for (const { block, region } of isTidy ? candidates : []) {
    const { id, text, linkChars, controlChars } = block;
    const isApart = (region.apart && !holdsContent(region.apart)) || 2 * (linkChars + controlChars) > text.length;
    if (!isContent(id) && !isApart && id > title && id < (content.at(-1)?.id ?? 0) + 6) stays[id] = false;
  }
  // The smallest site has a line about itself, if it has anything.
  const smallPrint = page.blocks.filter(
    ({ id, text, linkChars }) => id > (content.at(-1)?.id ?? 0) + 6 && text.length - linkChars > 20,
  );
  if (random() < 0.8) for (const { id } of smallPrint.slice(-1 - Math.floor(2 * random()))) stays[id] = true;
  const small = reduced({ page, labels }, stays);
  return random() < 0.6 ? { ...small, page: unwrapped(small.page) } : small;
}

/** Without the boxes that only wrap another. */
function unwrapped(page: Page): Page {
  const isWrapper = (box: Box, index: number): boolean => {
    const inner = page.boxes[index + 1];
    return index > 1 && !box.role && box.tag === 'div' && inner?.start === box.start && inner.end === box.end;
  };
  return only(
    page,
    page.blocks.map(() => true),
    isWrapper,
  );
}
