import type { TextSpan } from '../../../capture/capture.ts';
import { MARK } from '../../content/overlay.ts';
import { Layers } from '../highlight/layers.ts';
import type { Anchored } from './anchor/marks.ts';
import { COLOURS, SHADES } from './colours.ts';
import type { Surface } from './surface.ts';

const INK = '#1b1f1c';
const styles = Object.fromEntries(
  COLOURS.flatMap((colour) => {
    const tint = `background-color:${SHADES[colour]};color:${INK}`;
    return [
      [colour, tint],
      [`${colour}-comment`, `${tint};text-decoration:underline 2px dotted ${INK}`],
    ];
  }),
);

export interface Painted extends Anchored {
  spans: (TextSpan & { wording: string })[];
  elements: Element[];
}

function rectsOf({ node, start, end }: TextSpan): DOMRect[] {
  const range = new Range();
  range.setStart(node, Math.min(start, node.length));
  range.setEnd(node, Math.min(end, node.length));
  return [...range.getClientRects()];
}

/** The marks on one surface. Text is painted by highlights and pictures by animations, so the DOM stays as it is. */
export class Paint {
  painted: Painted[] = [];
  readonly #layers: Layers<string>;
  #outlines: Animation[] = [];

  constructor(name: string, signal: AbortSignal) {
    this.#layers = new Layers(name, styles, signal);
    signal.addEventListener('abort', () => this.clear());
  }

  /** Whether the page has since replaced or reworded anything that was painted. */
  get isDamaged(): boolean {
    return this.painted.some(
      ({ spans, elements }) =>
        spans.some(({ node, wording }) => !node.isConnected || node.data !== wording) ||
        elements.some(({ isConnected }) => !isConnected),
    );
  }

  show(surface: Surface, anchored: Anchored[]): void {
    this.clear();
    this.painted = anchored.map((each) => ({
      ...each,
      spans: each.places
        .flatMap((place) => surface.spansAt(place))
        .map((span) => ({ ...span, wording: span.node.data })),
      elements: each.places.flatMap((place) => surface.elementsAt(place)),
    }));
    for (const { mark, spans, elements } of this.painted) {
      this.#layers.tint(mark.comment ? `${mark.colour}-comment` : mark.colour, spans);
      const outline = {
        outline: `5px ${mark.comment ? 'dotted' : 'solid'} ${SHADES[mark.colour]}`,
        outlineOffset: '-2px',
      };
      for (const element of elements)
        this.#outlines.push(element.animate([outline, outline], { id: MARK, fill: 'forwards' }));
    }
  }

  clear(): void {
    this.#layers.clear();
    for (const outline of this.#outlines.splice(0)) outline.cancel();
    this.painted = [];
  }

  /** Of marks that overlap at a point of the window, the shortest. */
  at(x: number, y: number): Painted | undefined {
    const elementAt = (node: Node): Element | null =>
      node.isConnected && node.ownerDocument === document
        ? (node.getRootNode() as Document).elementFromPoint(x, y)
        : null;
    const isHit = (span: TextSpan): boolean =>
      rectsOf(span).some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom) &&
      Boolean(elementAt(span.node)?.contains(span.node));
    return this.painted
      .filter(
        ({ spans, elements }) => spans.some(isHit) || elements.some((element) => element.contains(elementAt(element))),
      )
      .sort((a, b) => a.mark.exact.length - b.mark.exact.length)[0];
  }

  /** The last line of a mark, in the tab's window. */
  endOf(id: string): DOMRect | undefined {
    const { spans = [], elements = [] } = this.painted.find(({ mark }) => mark.id === id) ?? {};
    const [span, element] = [spans.at(-1), elements.at(-1)];
    if (span) return inTabWindow(rectsOf(span).at(-1), span.node);
    return element && inTabWindow(element.getBoundingClientRect(), element);
  }
}

/** A rectangle of `node`'s own window, which may be a frame's. */
export function inTabWindow(rect: DOMRect | undefined, node: Node): DOMRect | undefined {
  const frame = node.ownerDocument?.defaultView?.frameElement;
  if (!rect || !frame) return rect;
  const { x, y } = frame.getBoundingClientRect();
  return inTabWindow(new DOMRect(rect.x + x, rect.y + y, rect.width, rect.height), frame);
}
