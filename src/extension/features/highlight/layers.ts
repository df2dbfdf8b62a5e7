import type { TextSpan } from '../../../capture/capture.ts';
import { adoptStyles, unwrapped } from '../../content/overlay.ts';

/** Firefox's wrapper of a frame's window goes on giving the registry of the frame's first document. */
function registryOf({ defaultView: view }: Document): HighlightRegistry | undefined {
  return view === document.defaultView ? CSS.highlights : (view && unwrapped(view))?.CSS.highlights;
}

/**
 * Layers of paint on text, by the CSS Custom Highlight API, which leaves the DOM as it is. Later layers lie on top.
 * Each frame needs highlights of its own, and each shadow root a style sheet.
 */
export class Layers<Layer extends string> {
  readonly #name: string;
  readonly #layers: Layer[];
  readonly #css: string;
  readonly #signal: AbortSignal;
  readonly #styled = new WeakSet<Node>();
  readonly #highlights = new Map<Document, Record<Layer, Highlight>>();

  /** `styles` holds each layer's CSS declarations. */
  constructor(name: string, styles: Record<Layer, string>, signal: AbortSignal) {
    this.#name = name;
    this.#layers = Object.keys(styles) as Layer[];
    this.#css = this.#layers.map((layer) => `::highlight(${name}-${layer}){${styles[layer]}}`).join('');
    this.#signal = signal;
    signal.addEventListener('abort', () => this.clear());
  }

  tint(layer: Layer, spans: TextSpan[]): void {
    for (const { node, start, end } of spans) this.mark(layer, node, start, end);
  }

  mark(layer: Layer, node: Text, startOffset: number, endOffset: number): void {
    const owner = node.ownerDocument;
    if (!owner.defaultView || !node.isConnected || this.#signal.aborted) return;
    this.#style(node.getRootNode() as Document | ShadowRoot);
    // Static ranges cost the page nothing, whereas it must update each live one at every change.
    const range = new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
    (this.#highlights.get(owner) ?? this.#register(owner, owner.defaultView))[layer].add(range);
  }

  clearLayer(layer: Layer): void {
    for (const highlights of this.#highlights.values()) highlights[layer].clear();
  }

  clear(): void {
    for (const owner of this.#highlights.keys()) {
      try {
        for (const layer of this.#layers) registryOf(owner)?.delete(`${this.#name}-${layer}`);
      } catch {
        // In Firefox, any use of a document that its frame has left throws.
      }
    }
    this.#highlights.clear();
  }

  #style(root: Document | ShadowRoot): void {
    if (this.#styled.has(root)) return;
    this.#styled.add(root);
    adoptStyles(root, this.#css, this.#signal);
  }

  #register(owner: Document, view: typeof window): Record<Layer, Highlight> {
    const highlights = {} as Record<Layer, Highlight>;
    for (const [priority, layer] of this.#layers.entries()) {
      highlights[layer] = Object.assign(new view.Highlight(), { priority });
      registryOf(owner)?.set(`${this.#name}-${layer}`, highlights[layer]);
    }
    this.#highlights.set(owner, highlights);
    return highlights;
  }
}
