import type { NoteWriters } from '../../destinations/note/build.ts';
import { element } from '../../render/element.ts';
import { toYaml } from '../../render/front-matter.ts';
import { escapeText } from '../../render/markdown/escape.ts';
import { properties } from '../../render/properties.ts';

/** The signs that open a tag, a hidden comment or a highlight. */
const OBSIDIAN_MARKUP = /(?<=^| )#(?=\S)|%(?=%)|(?<!\\)=(?==)/g;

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
  return escapeText(text, '*_~`$[]|', around).replace(OBSIDIAN_MARKUP, '\\$&');
}

export const writers: NoteWriters = { toYaml, properties, escapeMarkdown };
