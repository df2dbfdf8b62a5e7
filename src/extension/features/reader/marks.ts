import { useEffect } from 'preact/hooks';
import type { Article } from './article/build.ts';
import { textSpans } from './matches.ts';
import type { ReaderModel } from './model.ts';

/** Shows the user's marks, and takes new ones. Colouring code replaces its text nodes, so `enriched` paints them again. */
export function useMarks(model: ReaderModel, enriched: Article | undefined): void {
  const { article } = model.state;
  const { page } = model.state.view;
  useEffect(() => {
    const shown = new AbortController();
    const drawing = {
      page,
      root: article.element.getRootNode() as ShadowRoot,
      textSpans: (id: number) => textSpans(article, id).filter(({ node }) => !node.parentElement?.closest('.math')),
      element: (id: number) => article.blocks.get(id),
      picture: (id: number, url: string) =>
        [...(article.blocks.get(id)?.querySelectorAll('img') ?? [])].find(({ src }) => src === url),
    };
    model.attempt(async () => {
      model.marks = await model.host.load('marks');
      if (!shown.signal.aborted) await model.marks.showIn(drawing, shown.signal);
    });
    return () => shown.abort();
  }, [model, page, article, enriched]);
}
