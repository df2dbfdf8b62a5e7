import type { Note } from '../page/note.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { Destination } from './destination.ts';
import { markdownUrl, namesSource, noteText } from './note/build.ts';
import { folderPath } from './note/file-name.ts';
import { obsidianTag } from './note/tags.ts';

/** Windows drops a longer address without a word. */
export const MAX_URI_CHARS = 2000;

export interface ObsidianOptions {
  /** Empty for the vault that was open last. */
  vault: string;
  /** Replaces the template's folder, unless empty. */
  folder: string;
  mode: 'new' | 'append' | 'daily';
  /** The note that `append` adds to. Empty for the one that the template names. */
  appendTo: string;
  openNote: boolean;
}

export interface ObsidianHost {
  copy(text: string): Promise<void>;
  open(uri: string): Promise<void>;
}

export function obsidianDestination(options: ObsidianOptions, host: ObsidianHost): Destination {
  return async (note, attempt) => {
    const text = options.mode === 'new' ? noteText(note) : addition(note);
    const target = targetUri(note, options);
    // Encoding only lengthens, so a long note need not be encoded to know that it will not fit.
    const inline = text.length < MAX_URI_CHARS && `${target}&content=${encode(text)}`;
    const fits = inline && inline.length <= MAX_URI_CHARS;
    // Obsidian writes this content if it cannot read the clipboard, so that the note is never just empty.
    const uri = fits ? inline : `${target}&clipboard&content=${encode(say('obsidianNoClipboard'))}`;
    if (uri.length > MAX_URI_CHARS) {
      throw new WinnowError('path-too-long', say('obsidianPathTooLong'));
    }
    if (!fits) await host.copy(text);
    const { progress } = attempt;
    await attempt.record({ inDoubt: true });
    await host.open(uri).catch(async (error) => {
      await attempt.record(progress);
      throw error;
    });
    const problems = fits ? [] : [{ code: 'clipboard-used', message: say('obsidianUsedClipboard') }];
    return { confirmed: false, place: 'Obsidian', problems };
  };
}

function targetUri(note: Note, { vault, folder, mode, appendTo, openNote }: ObsidianOptions): string {
  // A path typed here names what is already in the vault, so only its way out is removed.
  const typed = (path: string): string[] =>
    path
      .split(/[/\\]/)
      .map((segment) => segment.trim())
      .filter((segment) => folderPath(segment).length > 0);
  const named = [...(folder.trim() ? typed(folder) : note.folder), note.name];
  const path = mode === 'append' && appendTo.trim() ? typed(appendTo) : named;
  const parameters = [
    vault.trim() && `vault=${encode(vault.trim())}`,
    // Without the extension, the end of a name such as "Node.js" could be taken for one.
    mode !== 'daily' && `file=${encode(`${path.join('/').replace(/\.md$/i, '')}.md`)}`,
    mode !== 'new' && 'append',
    !openNote && 'silent',
  ];
  return `obsidian://${mode === 'daily' ? 'daily' : 'new'}?${parameters.filter(Boolean).join('&')}`;
}

/** Front matter belongs to the note being added to, so the source and tags follow the text instead. */
function addition(note: Note): string {
  const url = markdownUrl(note.metadata.url);
  const source = url && !namesSource(note) ? [`Source: <${url}>`] : [];
  const footer = [...source, ...note.tags.map((tag) => `#${obsidianTag(tag)}`)].join(' ');
  return `\n${note.body}${footer && `\n${footer}\n`}`;
}

function encode(text: string): string {
  // encodeURIComponent throws on half of a surrogate pair.
  return encodeURIComponent(text.replace(/\p{Cs}/gu, '\uFFFD'));
}
