import { useEffect, useMemo, useState } from 'preact/hooks';
import type { TextSpan } from '../../../capture/capture.ts';
import type { BlockId } from '../../../page/page.ts';
import type { Highlighter } from '../highlight/content.ts';
import type { Painter } from '../highlight/painter.ts';
import type { Article } from './article/build.ts';
import type { ReaderModel } from './model.ts';
import { jumpTo } from './places.ts';

export function textSpans({ blocks }: Article, id: BlockId): TextSpan[] {
  const element = blocks.get(id);
  if (!element) return [];
  const spans: TextSpan[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (!node.parentElement?.closest('button, .note-card')) spans.push({ node, start: 0, end: node.length });
  }
  return spans;
}

/** Paints the query's matches. Colouring code replaces its text nodes, so `enriched` paints them again. */
export function useMatches(model: ReaderModel, signal: AbortSignal, enriched: Article | undefined): void {
  const { view, article, current } = model.state;
  const [highlighter, setHighlighter] = useState<Highlighter>();
  const painter = useMemo<Painter | undefined>(
    () => highlighter?.createPainter('winnow-reader', signal),
    [highlighter, signal],
  );
  useEffect(() => {
    if (view.sifting.excerpt) model.attempt(() => model.host.load('highlight').then(setHighlighter));
  }, [view, model]);

  useEffect(() => {
    if (!highlighter || !painter) return;
    let isCurrent = true;
    // The page's own highlights and their bar would show over the reader.
    highlighter.hide();
    model.attempt(async () => {
      const find = await highlighter.findWords(view);
      if (!isCurrent) return;
      painter.paint(view, (id) => textSpans(article, id), find);
      if (current) painter.markCurrent(textSpans(article, current.id));
    });
    return () => {
      isCurrent = false;
    };
  }, [highlighter, painter, view, article, enriched, current, model]);

  useEffect(() => {
    const element = current && article.blocks.get(current.id);
    jumpTo(element, element && element.offsetHeight > innerHeight * 0.7 ? 'start' : 'center');
  }, [current, article]);
}
