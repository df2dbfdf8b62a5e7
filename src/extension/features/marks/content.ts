import * as v from 'valibot';
import type { SiftedPage } from '../../../page/verdict.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import type { View } from '../../content/view.ts';
import { isLive } from '../../platform/live.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { readsPdf } from '../../platform/stand-in.ts';
import { reveal } from '../highlight/reveal.ts';
import { anchor } from './anchor/marks.ts';
import { Board, type ReaderDrawing } from './board.ts';
import { type Listed, MAX_COMMENT_CHARS, type MarksTabCalls } from './calls.ts';
import { COLOURS } from './colours.ts';
import { Controls } from './controls.ts';
import { Editor, selectedNow } from './editor.ts';
import { templateValues, wholePage, withMarks } from './output.ts';
import { textOf } from './surface.ts';

export interface Marks extends ContentModule<MarksTabCalls> {
  /** A view's page with the marks as its recipe asks, for a copy or a note. */
  apply(view: View): Promise<SiftedPage>;
  /** Shows and takes marks in the reader view, until `signal` aborts. */
  showIn(drawing: ReaderDrawing, signal: AbortSignal): Promise<void>;
  onKey(event: KeyboardEvent): void;
  markMatches(): Promise<void>;
}

export function createMarks(host: Host): Marks {
  const running = new AbortController();
  const { signal } = running;
  // After an update, Chromium leaves this script running beside the new one, but unable to save anything.
  for (const type of ['pointerdown', 'keydown'])
    window.addEventListener(type, () => isLive() || running.abort(), { capture: true, signal });
  const board = new Board(host, signal);
  const editor = new Editor(host, board);
  const controls = new Controls(host, board, editor, signal);
  const stored = () => board.withMarks(async () => board.marks);

  async function list(): Promise<Listed[]> {
    await board.show();
    const text = await wholePage(host).then(
      ({ page }) => textOf(page),
      () => undefined,
    );
    const anchored = text
      ? await anchor(text, board.marks)
      : board.marks.map((mark) => ({ mark, places: [], isWhole: false }));
    return anchored.map(({ mark: { id, exact, colour, comment }, places, isWhole }) => {
      return { id, exact, colour, comment, found: isWhole ? 'whole' : places.length > 0 ? 'part' : 'no' };
    });
  }

  async function scrollTo(id: string): Promise<void> {
    const { page, live } = await wholePage(host);
    const text = textOf(page);
    const [found] = await anchor(
      text,
      board.marks.filter((mark) => mark.id === id),
    );
    const block = found?.places[0] && page.blocks[text.blockAt(found.places[0].start)];
    if (!block) return;
    if (board.readerRoot) (await board.surface()).drawing.element(block.id)?.scrollIntoView({ block: 'center' });
    else if (readsPdf()) await (await host.load('reader')).reveal(block.id);
    else reveal(live, block.id, block.folded);
  }

  return {
    apply: async (view) => withMarks(host, view, await stored()),
    showIn(drawing, shown) {
      controls.closeBar();
      shown.addEventListener('abort', () => controls.closeBar());
      return board.showIn(drawing, shown);
    },
    onKey: (event) => controls.onKey(event),
    markMatches: () => editor.markMatches(),
    calls: {
      show: { input: noInput, run: () => board.show() },
      act: {
        input: v.object({
          action: v.picklist([...COLOURS, 'mark', 'comment', 'remove']),
          picture: v.optional(v.string()),
        }),
        run: ({ action, picture }) => controls.act(action, picture ?? selectedNow(board)),
      },
      markMatches: { input: noInput, run: () => editor.markMatches() },
      list: { input: noInput, run: list },
      edit: {
        input: v.object({
          id: v.string(),
          colour: v.optional(v.picklist(COLOURS)),
          comment: v.optional(v.pipe(v.string(), v.maxLength(MAX_COMMENT_CHARS))),
        }),
        run: ({ id, ...change }) => editor.edit(id, change),
      },
      remove: { input: v.string(), run: (id) => editor.remove(id) },
      reveal: { input: v.string(), run: scrollTo },
      templateValues: { input: v.string(), run: async (url) => templateValues(host, url, await stored()) },
    },
  };
}
