import { readEntities, readMeta } from '../../../capture/metadata/declared.ts';
import { pageKey } from '../../../page/address.ts';
import type { PageValues } from '../../../page/note.ts';
import { WinnowError } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import type { Host } from '../../content/host.ts';
import type { View } from '../../content/view.ts';
import { plural, t } from '../../platform/i18n.ts';
import type { PageMark } from '../history/store/mark.ts';
import { type Anchored, anchor } from './anchor/marks.ts';
import type { PageText } from './anchor/page-text.ts';
import { pageDrawing, Surface, textOf } from './surface.ts';
import { marksInline, marksOnly, type Wording } from './write/marked-page.ts';

const markedAbove: Wording['markedAbove'] = (lines) => (lines ? t('marksLinesAbove', ...lines) : t('marksAbove'));

/** All of the page, also the rows that it does not draw just now. */
export const wholePage = ({ session }: Host): Promise<View> =>
  session.peek({ scope: 'page', query: '' }, { model: false });

/** The marks alone as Markdown, with no title or source. */
export async function writeMarks({ session }: Host, text: PageText, anchored: Anchored[]): Promise<string> {
  const { page, sifting } = marksOnly(text, anchored, { markedAbove });
  const untitled = { ...page, metadata: { ...page.metadata, title: '' } };
  return (await session.write({ page: untitled, sifting: { ...sifting, excerpt: false } }, {})).markdown;
}

/** A selection lacks a mark's context, so marks are found in the whole page and carried over by their nodes. */
async function anchorInSelection(host: Host, view: View, marks: PageMark[]): Promise<Anchored[]> {
  const whole = new Surface(pageDrawing(await host.glance()));
  const selection = new Surface(pageDrawing(view));
  return (await anchor(whole.text, marks)).map((anchored) => ({
    ...anchored,
    places: anchored.places.flatMap((place) => {
      const spans = whole.spansAt(place);
      const [first, last, picture] = [spans[0], spans.at(-1), whole.elementsAt(place)[0]];
      const range = new Range();
      if (picture) range.selectNode(picture);
      if (first) range.setStart(first.node, first.start);
      if (last) range.setEnd(last.node, last.end);
      return selection.placesIn(range);
    }),
  }));
}

/** A view's page with the marks as its recipe asks. */
export async function withMarks(host: Host, view: View, marks: PageMark[]): Promise<SiftedPage> {
  const isOnly = view.recipe.marks === 'only';
  if (marks.length === 0) {
    if (isOnly) throw new WinnowError('no-marks', t('marksNone'));
    return view;
  }
  const text = textOf((isOnly && view.page.isSelection ? await wholePage(host) : view).page);
  const anchored = await (text.page.isSelection ? anchorInSelection(host, view, marks) : anchor(text, marks));
  const wording = { markedAbove, lostHeading: t('marksLostHeading') };
  const marked = isOnly ? marksOnly(text, anchored, wording) : marksInline(text, view.sifting, anchored, wording);
  const lost = anchored.filter(({ isWhole }) => !isWhole).length;
  if (lost > 0 && (isOnly || !(view.sifting.excerpt || view.page.isSelection)))
    marked.sifting.problems = [...marked.sifting.problems, { code: 'marks-lost', message: plural('marksLost', lost) }];
  return marked;
}

export async function templateValues(host: Host, url: string, marks: PageMark[]): Promise<PageValues> {
  const text = textOf((await wholePage(host)).page);
  if (pageKey(text.page.metadata.url) !== pageKey(url)) throw new WinnowError('page-changed', t('pageLeft'));
  const anchored = await anchor(text, marks);
  return {
    marks: await writeMarks(host, text, anchored),
    eachMark: anchored.map(({ mark: { exact, comment, colour } }) => ({
      text: exact.replaceAll('\uFFFC', ''),
      comment,
      colour,
    })),
    meta: [...readMeta(document)],
    schema: readEntities(document),
  };
}
