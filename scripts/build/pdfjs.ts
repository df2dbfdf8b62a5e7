import type { Plugin } from 'vite';

const LIBRARY = /pdfjs-dist\/legacy\/build\/pdf(\.worker)?\.mjs$/;
const MAX_STREAM_BYTES = 100e6;

type Patch = [pattern: RegExp, replacement: string];

/** Replacements for `push` and `JSON` that would slow the whole program, to mend cases that pdf.js does not meet. */
const NO_NEEDLESS_POLYFILLS: Patch = [/^var es_(?:array_push|json_stringify|json_parse) = .*$/gm, ''];
/** A program may have a pdf.js of its own, of another version, which would find ours by its global name. */
const NO_GLOBAL: Patch = [/^globalThis\.pdfjs(?:Lib|Worker) = \{.*?^\};/ms, ''];

const DISPLAY: Patch[] = [
  NO_NEEDLESS_POLYFILLS,
  NO_GLOBAL,
  // In Node it would load a native canvas of 30 MB, and warn without one. Only drawing needs these.
  [/^ {2}let canvas;\n {2}try \{\n {4}const require = .*?(?=^ {2}if \(!globalThis\.navigator)/ms, ''],
  [/^const SCALE_MATRIX = new DOMMatrix\(\);/m, 'const SCALE_MATRIX = null;'],
];

const WORKER: Patch[] = [
  NO_NEEDLESS_POLYFILLS,
  NO_GLOBAL,
  // Work whose result is never read: the outlines of glyphs, and a second pass over each page that has a link.
  [/ \|\| font\.disableFontFace\) \{/, ') {'],
  [/annotation\.overlaysTextContent && isVisible/, 'false'],
  // It drops the text that a file gives for a ligature, or for a syllable of an Indian script.
  [
    /args\[1\]\.get\("MCID"\) : null(?=\];)/,
    '$&, typeof args[1]?.get?.("ActualText") === "string" ? stringToPDFString(args[1].get("ActualText")) : null',
  ],
  // Where a font's map to Unicode has gaps, its glyphs' names can fill them. TeX's bullets and braces depend on it.
  [/if \(properties\.hasIncludedToUnicodeMap\) \{\n {4}return;\n {2}\}(?=\n {2}if \(builtInEncoding)/, ''],
  [
    /for \(const charCode in builtInEncoding\) \{/,
    '$& if (properties.hasIncludedToUnicodeMap && properties.toUnicode.has(charCode)) continue;',
  ],
  // A few kilobytes can unpack to gigabytes. pdf.js's own inflater can be stopped, unlike the platform's.
  [/#isAsync = true;/g, '#isAsync = false;'],
  [
    /let size = this\.minBufferLength;/,
    `if (requested > ${MAX_STREAM_BYTES}) throw new FormatError("Stream too long"); $&`,
  ],
  // It passes over a damaged page with only a warning. It never emits this operator, which now says so.
  [/warn\(`getOperatorList - ignoring errors during /, 'operatorList.addOp(OPS.beginCompat, []); $&'],
  [/warn\(`getContentStream - ignoring sub-stream /, 'this.isDamaged = true; $&'],
  [/(warn\(`Empty "\$\{name\}" stream\.`\);\s+return new )NullStream\(\)/, '$1Stream(new Uint8Array(0))'],
  [
    /(?<=operatorList: opList\n {6}\}\);\n {6})return opList;(?=\n {4}\}\);\n {4}let \[pageOpList)/,
    'if (this.isDamaged || (contentStream instanceof NullStream && this.pageDict.has("Contents"))) opList.addOp(OPS.beginCompat, []); $&',
  ],
];

/** Fits pdf.js for reading text inside another program. A version that no longer matches fails the build. */
export function pdfjs(): Plugin {
  return {
    name: 'winnow:pdfjs',
    transform: {
      filter: { id: LIBRARY },
      handler(source, id) {
        let code = source;
        for (const [pattern, replacement] of LIBRARY.exec(id)?.[1] ? WORKER : DISPLAY) {
          if (code.search(pattern) < 0) this.error(`pdf.js no longer has ${pattern}.`);
          code = code.replace(pattern, replacement);
        }
        return { code, map: { mappings: '' } };
      },
    },
  };
}
