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

const MAX_CLUES = 80;
const MAX_CLUE_CHARS = 160;
const PROFILE_PATH =
  /\/(?:authors?|autor(?:en)?|auteur|contributors?|writers?|users?|u|members?|profiles?|people|staff|by)\/[^/]/;

export class Clues {
  readonly list: Clue[] = [];

  noteProfileLink(scope: Scope, url: string, draft: Draft): void {
    // A link to another site's profile is a social button.
    if (PROFILE_PATH.test(url) && scope.source.isOwnSite(url)) this.note(scope, draft, 'profile');
  }

  note(scope: Scope, draft: Draft, ownNames: string): void {
    const { element, tag, within } = scope;
    if (within & Within.MENU || this.list.length >= MAX_CLUES) return;
    if (element.childElementCount > 8) return;
    const raw = element.textContent ?? '';
    const text = raw.length < 10 * MAX_CLUE_CHARS ? oneLine(raw) : '';
    if (!text || text.length > MAX_CLUE_CHARS || !isShown(scope)) return;
    const datetime = element.getAttribute('datetime') ?? element.getAttribute('title');
    const names = `${tag} ${ownNames} ${element.getAttribute('itemprop') ?? ''}`;
    this.list.push({ names, text, block: draft.blocks.length, ...(datetime && { datetime: datetime.slice(0, 60) }) });
  }
}
