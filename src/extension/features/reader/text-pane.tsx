import type { ComponentChildren, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BlockId } from '../../../page/page.ts';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import type { Article } from './article/build.ts';
import { enrich } from './article/enrich.ts';
import { NotePreview } from './footnotes.ts';
import { useMarks } from './marks.ts';
import { useMatches } from './matches.ts';
import type { ReaderModel } from './model.ts';
import { blockInReader, goTo, jumpTo, linkTarget, shownFrom } from './places.ts';

const COPIED_MS = 2000;

async function copyCode(button: Element, model: ReaderModel): Promise<void> {
  await coreWorker.writeClipboard({ text: button.previousElementSibling?.textContent ?? '' });
  button.textContent = t('readerCopied');
  model.set({ announcement: t('readerCopied') });
  setTimeout(() => button.replaceChildren(t('copy')), COPIED_MS);
}

/** A link into this page stays in the reader. If its target was left out, the page shows it instead. */
function followLink(event: MouseEvent, link: HTMLAnchorElement, model: ReaderModel): void {
  const [address, fragment] = link.href.split(/#(.*)/s);
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (fragment === undefined || opensElsewhere || address !== location.href.split('#')[0]) return;
  event.preventDefault();
  const target = linkTarget(model.state.view, model.state.article, fragment);
  if (target) {
    goTo(target);
    return;
  }
  model.close();
  location.hash = fragment;
}

function onClick(event: MouseEvent, model: ReaderModel): void {
  const control = (event.target as Element).closest('a[href], .copy-code');
  if (control?.localName === 'a') followLink(event, control as HTMLAnchorElement, model);
  else if (control) model.attempt(() => copyCode(control, model));
}

interface TextPaneProps {
  model: ReaderModel;
  signal: AbortSignal;
  notes: RefObject<NotePreview | null>;
  /** Where to open. */
  firstBlock: BlockId | undefined;
}

/** Shows the article, and keeps the user's place when another takes its place. */
export function TextPane({ model, signal, notes, firstBlock }: TextPaneProps): ComponentChildren {
  const { article } = model.state;
  const holder = useRef<HTMLDivElement>(null);
  const place = useRef(firstBlock);
  const [enriched, setEnriched] = useState<Article>();
  useLayoutEffect(() => {
    const { element } = article;
    const pane = holder.current?.closest('.pane') as HTMLElement;
    const showing = new AbortController();
    holder.current?.replaceChildren(element);
    const isExcerpt = model.state.matchesOnly && model.state.view.sifting.excerpt;
    if (place.current === undefined || isExcerpt) pane.scrollTop = 0;
    else jumpTo(shownFrom(article, place.current));
    notes.current = new NotePreview(element);
    element.addEventListener('click', (event) => onClick(event, model));
    model.attempt(() => enrich(element, model.host, showing.signal).then(() => setEnriched(article)));
    return () => {
      showing.abort();
      if (!signal.aborted) place.current = blockInReader(article, pane.getBoundingClientRect().top);
    };
  }, [article, model, notes, signal]);
  useMatches(model, signal, enriched);
  useMarks(model, enriched);
  return <div ref={holder} />;
}
