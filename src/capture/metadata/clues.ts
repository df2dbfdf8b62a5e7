import type { Block } from '../../page/page.ts';
import { oneLine } from '../clean-text.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import * as Within from '../within.ts';

/** An element on the page that may be the byline or the date. */
export interface Clue {
  names: string;
  /** Always a stretch of the blocks' text, with a line break between blocks. */
  text: string;
  /** What leads up to it: the start of its line, or a line break and the line before. */
  before: string;
  /** The rest of its line. */
  after: string;
  /** A machine-readable date, if the element has one. */
  datetime?: string;
  /** About which block it lies in. */
  block: number;
}

const SHOW_TEXT = 4;
const MAX_CLUES = 200;
const MAX_CLUE_CHARS = 160;
const MAX_CLUE_NODES = 60;
const BLOCKS_SEARCHED = 6;
const PROFILE_PATH =
  /\/(?:authors?|autor(?:en)?|auteur|contributors?|writers?|users?|u|members?|profiles?|people|staff|by)\/[^/]/;

/** The elements that may be clues. Most are far from the title, or not needed, so none is read until asked for. */
export class Clues {
  private readonly found: { scope: Scope; names: string; block: number }[] = [];

  noteProfileLink(scope: Scope, url: string, draft: Draft): void {
    // A link to another site's profile is a social button.
    if (PROFILE_PATH.test(url) && scope.source.isOwnSite(url)) this.note(scope, draft, 'profile');
  }

  note(scope: Scope, draft: Draft, names: string): void {
    if (!(scope.within & Within.MENU) && this.found.length < MAX_CLUES)
      this.found.push({ scope, names, block: draft.blocks.length });
  }

  /** Those that lie from one block to another. */
  between(blocks: Block[], first: number, last: number): Clue[] {
    return this.found.flatMap(({ scope, names, block }) => {
      if (block < first || block > last) return [];
      const { element, tag } = scope;
      const shown = element.childElementCount <= 8 && asShown(textsIn(scope), blocks, block);
      if (!shown || !isShown(scope)) return [];
      const datetime = (element.getAttribute('datetime') ?? element.getAttribute('title'))?.slice(0, 60) || undefined;
      return { names: `${tag} ${names} ${element.getAttribute('itemprop') ?? ''}`, ...shown, block, datetime };
    });
  }
}

/** None, if the element holds too much to be a byline. */
function textsIn({ node: root, source }: Scope): string[] {
  const texts: string[] = [];
  const walker = source.document.createTreeWalker(root, SHOW_TEXT);
  for (let count = 0, node = walker.nextNode(); node; node = walker.nextNode()) {
    const raw = node.nodeValue ?? '';
    if (++count > MAX_CLUE_NODES || raw.length > 10 * MAX_CLUE_CHARS) return [];
    const text = oneLine(raw);
    if (text) texts.push(text);
  }
  return texts;
}

/**
 * The longest stretch of the blocks that an element's texts make up. An element may hold hidden text, and the blocks
 * hold none, so a clue is cut from the blocks and never put together from the element.
 */
function asShown(texts: string[], blocks: Block[], block: number): Pick<Clue, 'text' | 'before' | 'after'> | undefined {
  const previous = blocks.slice(Math.max(0, block - 2), block).map(({ text }) => text.slice(-MAX_CLUE_CHARS));
  const following = blocks.slice(block, block + BLOCKS_SEARCHED).map(({ text }) => text.slice(0, 3 * MAX_CLUE_CHARS));
  const lead = `${previous.join('\n')}\n`;
  const shown = lead + following.join('\n');
  let best = { start: 0, end: 0 };
  texts.forEach((first, index) => {
    const start = shown.indexOf(first, lead.length);
    if (start < 0) return;
    let end = start;
    for (const text of texts.slice(index)) {
      let at = end;
      while (shown[at] === ' ' || shown[at] === '\n') at++;
      if (shown.startsWith(text, at)) end = at + text.length;
    }
    if (end - start > best.end - best.start) best = { start, end };
  });
  const text = shown.slice(best.start, best.end).replace(/\n+/g, '\n');
  if (!text || text.length > MAX_CLUE_CHARS) return undefined;
  const upTo = shown.slice(0, best.start);
  const line = upTo.trimEnd().split('\n').at(-1) ?? '';
  return {
    text,
    before: upTo.endsWith('\n') ? `\n${line}` : line,
    after: shown.slice(best.end).split('\n', 1)[0] ?? '',
  };
}
