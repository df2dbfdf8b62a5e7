import type { NoteWriters } from '../../../destinations/note/build.ts';
import { element } from '../../../render/element.ts';
import { toYaml } from '../../../render/front-matter.ts';
import { escapeText } from '../../../render/markdown/escape.ts';
import { writeLine } from '../../../render/markdown/line.ts';
import { properties } from '../../../render/properties.ts';

/** A template can put a value anywhere, so any sign in it may find a partner outside it. */
function escapeMarkdown(text: string): string {
  const around = {
    before: undefined,
    after: undefined,
    parent: element('p'),
    isTextBlock: true,
    inLink: false,
    inTable: false,
  };
  return escapeText(text, '*_~`$[]|=', around);
}

const heading = (title: string): string => `# ${writeLine(element('h1', [title]), false, undefined)}`;

export const writers: NoteWriters = { toYaml, properties, heading, escapeMarkdown };
