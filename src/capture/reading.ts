import type { CodeSample } from './constructs/code.ts';
import { Footnotes } from './constructs/footnotes.ts';
import type { DomAccess } from './dom-access.ts';
import { Draft } from './draft.ts';
import type { Canvas } from './handlers/canvas.ts';
import type { Editors } from './handlers/editor.ts';
import { Clues } from './metadata/clues.ts';
import type { Player } from './players.ts';
import { Prose } from './prose.ts';
import { Structure } from './structure.ts';

/** Everything that one walk through a page gathers. */
export class Reading {
  readonly draft = new Draft();
  readonly footnotes = new Footnotes();
  readonly clues = new Clues();
  readonly prose = new Prose(this.draft);
  readonly structure = new Structure(this.draft);
  readonly editors: Editors = { charsRead: 0, documentChars: 0 };
  readonly canvases: Canvas[] = [];
  readonly players: Player[] = [];
  /** The notes that have been written beside the words that show them. */
  readonly notesRead = new Set<Element>();
  /** The microdata types met so far. */
  readonly itemTypes: string[] = [];
  /** The parts of the page to read, if not all of it. */
  readonly ranges: Range[] | undefined;
  /** Whether it passed by rows that are not drawn, as a selection does. */
  isPartlyDrawn = false;
  /** The panels of the tab strips met so far. */
  tabLabels: Map<Element, string> | undefined = undefined;
  /** The code sample that the walk is in. */
  code: CodeSample | undefined = undefined;
  /** The one before, which the next line may continue. */
  lastSample: CodeSample | undefined = undefined;

  constructor(source: DomAccess, ranges?: Range[]) {
    this.draft.roots.push(source.node);
    this.ranges = ranges;
  }
}
