import type { LiveMap, TextSpan } from '../../../capture/capture.ts';
import { safely, unshadow } from '../../../capture/unshadow.ts';
import { visitInlines } from '../../../page/inline.ts';
import type { Block, BlockId, Box, Page } from '../../../page/page.ts';
import { drawnBy } from '../../content/ancestors.ts';
import { spanRect } from '../../content/span-rect.ts';
import { type FindImage, liveImages } from '../reader/article/live-images.ts';
import { idsOf, type Span } from './sections.ts';

const NEAR_PX = 6;
/** The outline of a longer section is measured from its two ends. */
const MAX_MEASURED_BLOCKS = 200;

function union(rects: DOMRect[]): DOMRect | undefined {
  const drawn = rects.filter(({ width, height }) => width > 0 && height > 0);
  if (drawn.length === 0) return undefined;
  const edge = (pick: typeof Math.min, side: 'left' | 'top' | 'right' | 'bottom'): number =>
    drawn.reduce((found, rect) => pick(found, rect[side]), drawn[0]?.[side] ?? 0);
  const [left, top] = [edge(Math.min, 'left'), edge(Math.min, 'top')];
  return new DOMRect(left, top, edge(Math.max, 'right') - left, edge(Math.max, 'bottom') - top);
}

/** Where a document's corner is in the tab. */
function originOf(owner: Document): { x: number; y: number } {
  const frame = owner === document ? undefined : owner.defaultView?.frameElement;
  if (!frame) return { x: 0, y: 0 };
  const [outer, { x, y }] = [originOf(frame.ownerDocument), frame.getBoundingClientRect()];
  return { x: outer.x + x + frame.clientLeft, y: outer.y + y + frame.clientTop };
}

function inTab({ x, y, width, height }: DOMRect, owner: Document): DOMRect {
  const origin = originOf(owner);
  return new DOMRect(x + origin.x, y + origin.y, width, height);
}

const elementRect = (element: Element): DOMRect =>
  inTab(safely(element).getBoundingClientRect(), safely(element).ownerDocument);
const textRect = (span: TextSpan): DOMRect => inTab(spanRect(span), span.node.ownerDocument);

/** Where the blocks of one reading stand on the screen. */
export class Layout {
  readonly page: Page;
  readonly live: LiveMap;
  readonly #findImage: FindImage;
  readonly #blocksIn = new Map<Element, BlockId[]>();
  readonly #shadowRoots = new Map<Element, ShadowRoot>();

  constructor(page: Page, live: LiveMap) {
    this.page = page;
    this.live = live;
    this.#findImage = liveImages(live);
    for (const { id } of page.blocks) {
      const element = live.element(id);
      this.#blocksIn.get(element)?.push(id) ?? this.#blocksIn.set(element, [id]);
    }
    for (const root of live.roots) {
      if (root.nodeType !== Node.DOCUMENT_NODE) this.#shadowRoots.set((root as ShadowRoot).host, root as ShadowRoot);
    }
  }

  imagesOf(block: Block): Element[] {
    const images: (Element | undefined)[] = [];
    visitInlines(
      block,
      (item) => item.type === 'image' && images.push(this.#findImage(item.url, this.live.element(block.id))),
    );
    return images.filter((image) => image !== undefined);
  }

  /** The element, if it holds nothing but this block. */
  ownElement({ id, box }: Block): Element | undefined {
    const { start, end } = this.page.boxes[box] as Box;
    const element = this.live.element(id);
    return end - start === 1 || element !== this.live.boxElement(box) ? element : undefined;
  }

  /** Nothing if no part of it is drawn. */
  rectOf(span: Span): DOMRect | undefined {
    const ids = idsOf(span);
    if (ids.length > MAX_MEASURED_BLOCKS) ids.splice(MAX_MEASURED_BLOCKS / 2, ids.length - MAX_MEASURED_BLOCKS);
    return union(ids.flatMap((id) => this.#blockRect(this.page.blocks[id] as Block) ?? []));
  }

  /** The block under a point of a document. */
  blockAt(owner: Document, x: number, y: number): BlockId | undefined {
    let element = unshadow(owner).elementFromPoint(x, y) ?? undefined;
    for (let root = element && this.#shadowRoots.get(element); root; ) {
      const inner = root.elementFromPoint(x, y);
      if (!inner || inner === element) break;
      element = inner;
      root = this.#shadowRoots.get(inner);
    }
    const origin = originOf(owner);
    const isUnder = (id: BlockId): boolean => {
      const rect = this.#blockRect(this.page.blocks[id] as Block);
      const [left, top] = [x + origin.x - (rect?.x ?? Number.NaN), y + origin.y - (rect?.y ?? Number.NaN)];
      return !!rect && left > -NEAR_PX && top > -NEAR_PX && left < rect.width + NEAR_PX && top < rect.height + NEAR_PX;
    };
    for (; element; element = drawnBy(element)) {
      const found = this.#blocksIn.get(element)?.find(isUnder);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  #blockRect(block: Block): DOMRect | undefined {
    const own = this.ownElement(block);
    if (own && !safely(own).checkVisibility({ visibilityProperty: true })) return undefined;
    const whole = own && union([elementRect(own)]);
    const images = own ? [] : this.imagesOf(block);
    return whole ?? union([...this.live.textSpans(block.id).map(textRect), ...images.map(elementRect)]);
  }
}
