import type { Plugin } from 'vite';

const LIBRARY = /pdfjs-dist\/legacy\/build\/pdf(\.worker)?\.mjs$/;

/** Replacements for `push` and `JSON` that would slow the whole program, to mend cases that pdf.js does not meet. */
const NEEDLESS_POLYFILLS = /^var es_(?:array_push|json_stringify|json_parse) = .*$/gm;

const CUTS: Record<'display' | 'worker', [RegExp, string][]> = {
  display: [
    // In Node it would load a native canvas of 30 MB, and warn without one. Only drawing needs these.
    [/^if \(isNodeJS\) \{\n {2}let canvas;.*?(?=^ {2}if \(!globalThis\.navigator)/ms, 'if (isNodeJS) {\n'],
    [/^const SCALE_MATRIX = new DOMMatrix\(\);/m, 'const SCALE_MATRIX = null;'],
    // A program may have a pdf.js of its own, of another version, which would find ours by these names.
    [/^globalThis\.pdfjsLib = \{.*?^\};/ms, ''],
    [NEEDLESS_POLYFILLS, ''],
  ],
  worker: [
    [/^globalThis\.pdfjsWorker = \{.*?^\};/ms, ''],
    [NEEDLESS_POLYFILLS, ''],
  ],
};

/** Fits pdf.js for reading text inside another program. A version that no longer matches fails the build. */
export function pdfjs(): Plugin {
  return {
    name: 'winnow:pdfjs',
    transform: {
      filter: { id: LIBRARY },
      handler(source, id) {
        let code = source;
        for (const [pattern, replacement] of CUTS[LIBRARY.exec(id)?.[1] ? 'worker' : 'display']) {
          if (code.search(pattern) < 0) this.error(`pdf.js no longer has ${pattern}.`);
          code = code.replace(pattern, replacement);
        }
        return { code, map: null };
      },
    },
  };
}
