import { safely } from '../../../capture/unshadow.ts';
import { MARK } from '../../content/overlay.ts';
import { Layers } from '../highlight/layers.ts';
import type { Layout } from './layout.ts';

const styles = {
  kept: 'background-color:rgb(32 178 112/.22)',
  dropped: 'color:rgb(128 128 128/.6)',
};

const effects = {
  dim: { opacity: '0.4' },
  frame: { outline: '3px solid rgb(32 178 112 / 0.6)', outlineOffset: '-3px' },
};

type Effect = keyof typeof effects;

/** Past this many, a dropped block has only its text greyed. */
const MAX_DIMMED = 1500;
/** The browser goes over every tint at each change, so on a longer page kept text is left as it is. */
const MAX_TINTED_BLOCKS = 3000;

/** A see-through element is left alone: dimming would show it, and capture would then read it. */
function canDim(element: Element): boolean {
  const { opacity, display } = getComputedStyle(element);
  return opacity === '1' && display !== 'contents';
}

/** Tints what is kept and dims the rest, by highlights and finished animations: neither changes the page's DOM. */
export class Shading {
  readonly #layers: Layers<keyof typeof styles>;
  #applied = new Map<Element, { effect: Effect; animation: Animation }>();

  constructor(signal: AbortSignal) {
    this.#layers = new Layers('winnow-review', styles, signal);
    signal.addEventListener('abort', () => this.#apply(new Map()));
  }

  paint(layout: Layout, kept: boolean[]): void {
    const { page, live } = layout;
    const wanted = new Map<Element, Effect>();
    const dim = (element: Element | undefined): boolean => {
      if (!element || wanted.size >= MAX_DIMMED) return false;
      if (this.#applied.get(element)?.effect !== 'dim' && !canDim(element)) return false;
      wanted.set(element, 'dim');
      return true;
    };
    const keptBefore = [0];
    for (const keep of kept) keptBefore.push((keptBefore.at(-1) ?? 0) + Number(keep));
    const dimmed: boolean[] = [];
    for (const [index, { parent, start, end }] of page.boxes.entries()) {
      const isDropped = parent >= 0 && end > start && keptBefore[start] === keptBefore[end];
      dimmed[index] = dimmed[parent] || (isDropped && dim(live.boxElement(index)));
    }

    this.#layers.clear();
    for (const block of page.blocks) {
      if (kept[block.id]) {
        if (page.blocks.length <= MAX_TINTED_BLOCKS) this.#layers.tint('kept', live.textSpans(block.id));
        const formula = block.kind === 'math' && layout.ownElement(block);
        for (const drawn of formula ? [formula] : layout.imagesOf(block)) wanted.set(drawn, 'frame');
      } else if (!dimmed[block.box] && !dim(layout.ownElement(block))) {
        this.#layers.tint('dropped', live.textSpans(block.id));
        for (const image of layout.imagesOf(block)) dim(image);
      }
    }
    this.#apply(wanted);
  }

  #apply(wanted: Map<Element, Effect>): void {
    for (const [element, { effect, animation }] of this.#applied) {
      if (wanted.get(element) === effect) continue;
      animation.cancel();
      this.#applied.delete(element);
    }
    for (const [element, effect] of wanted) {
      if (this.#applied.has(element)) continue;
      this.#applied.set(element, {
        effect,
        animation: safely(element).animate(effects[effect], { fill: 'forwards', id: MARK }),
      });
    }
  }
}
