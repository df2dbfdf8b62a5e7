import { type ComponentChildren, createRef, type RefObject, render } from 'preact';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import type { BlockId } from '../../../page/page.ts';
import type { Host } from '../../content/host.ts';
import { footBar, onEscape } from '../../content/layers.ts';
import { language, t } from '../../platform/i18n.ts';
import { IconButton } from '../../ui/button.tsx';
import controlsCss from '../../ui/controls.css?inline';
import { NoticeBox, Problems } from '../../ui/feedback.tsx';
import { icons } from '../../ui/icons.ts';
import themeCss from '../../ui/theme.css?inline';
import { appearanceAttributes } from './appearance.tsx';
import { coverPage } from './cover.ts';
import type { NotePreview } from './footnotes.ts';
import { ReaderModel } from './model.ts';
import { Outline, outlineOf } from './outline.tsx';
import { blockOnPage, PlaceKeeper } from './places.ts';
import readerCss from './styles/reader.css?inline';
import { TextPane } from './text-pane.tsx';
import { Toolbar } from './toolbar.tsx';

/** Narrower than this, the outline is a drawer over the text. frame.css has the same width. */
const ROOM_FOR_OUTLINE = '(width >= 960px)';

interface ScreenProps {
  model: ReaderModel;
  signal: AbortSignal;
  scroller: RefObject<HTMLElement | null>;
  notes: RefObject<NotePreview | null>;
  firstBlock: BlockId | undefined;
}

function useMedia(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const [matches, setMatches] = useState(media.matches);
  useEffect(() => {
    const onChange = (): void => setMatches(media.matches);
    media.addEventListener('change', onChange);
    return () => media.removeEventListener('change', onChange);
  }, [media]);
  return matches;
}

function Screen({ scroller, ...pane }: ScreenProps): ComponentChildren {
  const { model, notes } = pane;
  const { view, article, appearance, notice, announcement, panel, drawerOpen = false } = model.state;
  const entries = useMemo(() => outlineOf(article), [article]);
  const isWide = useMedia(ROOM_FOR_OUTLINE);
  const closeDrawer = useCallback(() => model.set({ drawerOpen: false }), [model]);
  const outline = {
    shown: entries.length > 0 && (isWide ? appearance.outline : drawerOpen),
    toggle: () =>
      isWide ? model.setAppearance({ outline: !appearance.outline }) : model.set({ drawerOpen: !drawerOpen }),
  };
  const closePanel = ({ target }: Event): void => {
    if (panel && !(target as Element).closest('.menu')) model.set({ panel: undefined });
  };
  const problems = [...view.page.shortfalls, ...view.page.problems, ...view.sifting.problems];
  return (
    <div class="screen" {...appearanceAttributes(appearance)} onPointerDownCapture={closePanel}>
      <Toolbar model={model} outline={entries.length > 0 ? outline : undefined} />
      <section
        class="pane"
        aria-label={t('readerText')}
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it
        tabIndex={0}
        dir={article.direction}
        onScroll={() => notes.current?.close()}
      >
        <div class={outline.shown ? 'sheet with-outline' : 'sheet'}>
          {outline.shown && (
            <Outline entries={entries} language={article.language} scroller={scroller} onJump={closeDrawer} />
          )}
          <div class="column">
            <div class="problems" {...language()}>
              <Problems problems={problems} tone="info" />
            </div>
            <TextPane {...pane} />
          </div>
        </div>
      </section>
      {notice && (
        <div class="report" ref={footBar}>
          <NoticeBox notice={notice} />
          <IconButton icon={icons.close} label={t('close')} onClick={() => model.set({ notice: undefined })} />
        </div>
      )}
      <p class="unseen" role="status">
        {announcement}
      </p>
      {/* The toast, which would be inert outside the dialog. */}
      <slot />
    </div>
  );
}

/** Shows the reader view until `open` aborts. */
export async function openReader(host: Host, open: AbortController): Promise<ReaderModel> {
  const model = await ReaderModel.load(host, open);
  const { signal } = open;
  const firstBlock = blockOnPage(model.state.view);
  const scroller = createRef<HTMLElement>();
  const notes = createRef<NotePreview>();

  const onKey = (event: KeyboardEvent): void => {
    model.marks?.onKey(event);
    if (event.key !== '/' || root.activeElement?.matches('.input, #query') || event.ctrlKey || event.metaKey) return;
    root.getElementById('query')?.focus();
    event.preventDefault();
  };
  const closeTopmost = (): void => {
    const { panel, notice, drawerOpen, view, pending } = model.state;
    if (notes.current?.close()) return;
    if (panel) {
      model.set({ panel: undefined });
      root.getElementById(panel)?.focus();
    } else if (notice) {
      model.set({ notice: undefined });
    } else if (drawerOpen && !matchMedia(ROOM_FOR_OUTLINE).matches) {
      model.set({ drawerOpen: false });
    } else if (pending.query ?? view.recipe.query) {
      model.update({ query: '' });
      if (root.activeElement?.closest('.find')) root.getElementById('query')?.focus();
    } else {
      model.close();
    }
  };
  const { root, dialog } = coverPage(themeCss + controlsCss + readerCss, open, onKey);
  dialog.ariaLabel = t('readerTitle');
  onEscape('mode', closeTopmost, signal);
  const draw = (): void => render(<Screen {...{ model, signal, scroller, notes, firstBlock }} />, dialog);
  const keeper = new PlaceKeeper();
  let drawn = model.state;
  model.onChange = () => {
    const { article, appearance } = model.state;
    const reflows = article === drawn.article && appearance !== drawn.appearance;
    drawn = model.state;
    if (reflows && scroller.current) keeper.across(draw, article, scroller.current);
    else draw();
  };
  signal.addEventListener('abort', () => render(null, dialog));
  model.onChange();
  // The focus goes back there if the dialog has to be shown again.
  scroller.current?.setAttribute('autofocus', '');
  scroller.current?.focus({ preventScroll: true });
  return model;
}
