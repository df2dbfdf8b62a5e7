import type { CodeSample } from './constructs/code.ts';
import { Footnotes } from './constructs/footnotes.ts';
import { Draft } from './draft.ts';
import { Clues } from './metadata/clues.ts';
import { Prose } from './prose.ts';
import type { Source } from './source.ts';
import { Structure } from './structure.ts';

/** Everything that one walk through a page gathers. */
export class Reading {
  readonly draft = new Draft();
  readonly footnotes = new Footnotes();
  readonly clues = new Clues();
  readonly prose = new Prose(this.draft);
  readonly structure = new Structure(this.draft);
  /** The microdata types met so far. */
  readonly itemTypes: string[] = [];
  /** The panels of the tab strips met so far. */
  tabLabels: Map<Element, string> | undefined = undefined;
  /** The code sample that the walk is in. */
  code: CodeSample | undefined = undefined;

  constructor(source: Source) {
    this.draft.roots.push(source.node);
  }
}
