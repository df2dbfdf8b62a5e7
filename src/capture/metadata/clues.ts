import { oneLine } from '../clean-text.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import * as Within from '../within.ts';

/** An element on the page that may be the byline or the date. */
export interface Clue {
  names: string;
  text: string;
  /** A machine-readable date, if the element has one. */
  datetime?: string;
  /** About which block it lies in. */
  block: number;
}

const MAX_CLUES = 200;
const MAX_CLUE_CHARS = 160;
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
  between(first: number, last: number): Clue[] {
    return this.found.flatMap(
      ({ scope, names, block }) => (block >= first && block <= last && read(scope, names, block)) || [],
    );
  }
}

function read(scope: Scope, ownNames: string, block: number): Clue | undefined {
  const { element, tag } = scope;
  if (element.childElementCount > 8) return undefined;
  const raw = element.textContent ?? '';
  const text = raw.length < 10 * MAX_CLUE_CHARS ? oneLine(raw) : '';
  if (!text || text.length > MAX_CLUE_CHARS || !isShown(scope)) return undefined;
  const datetime = (element.getAttribute('datetime') ?? element.getAttribute('title'))?.slice(0, 60) || undefined;
  return { names: `${tag} ${ownNames} ${element.getAttribute('itemprop') ?? ''}`, text, block, datetime };
}
