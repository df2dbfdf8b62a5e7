import temml, { type Options } from 'temml';
import css from 'temml/dist/Temml-Local.css?inline';

export interface Tex {
  css: string;
  /** MathML, or nothing if the TeX cannot be read. */
  typeset(tex: string, display: boolean): Element | undefined;
}

const MAX_CHARS = 20_000;

/** Without `trust`, a formula can set no address, class or style. */
const options: Options = { trust: false, throwOnError: true, maxSize: [20, 240], wrap: 'none' };

export function createTex(): Tex {
  return {
    css,
    typeset(tex, displayMode) {
      if (tex.length > MAX_CHARS) return undefined;
      try {
        // `render` refuses to run on a page without a doctype, although MathML is drawn the same there.
        return temml.__renderToMathMLTree(tex, { ...options, displayMode }).toNode();
      } catch {
        return undefined;
      }
    },
  };
}
