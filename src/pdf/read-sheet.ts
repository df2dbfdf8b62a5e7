import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Canvas, type Link } from './paint/canvas.ts';
import { type Corners, type Matrix, place } from './paint/geometry.ts';
import { play, type Resources } from './paint/operators.ts';
import { Typeface } from './paint/typeface.ts';
import type { Port } from './port.ts';
import type { Sheet } from './sheet.ts';
import { type StructureNode, tagsOf } from './tags.ts';

const LINK_SCHEME = /^(?:https?|ftp|mailto|tel):/;
const MAX_LINKS = 1000;
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

interface Annotation {
  url?: string;
  rect: Corners;
}

function linksOf(annotations: Annotation[], matrix: Matrix): Link[] {
  return annotations
    .flatMap(({ url, rect }) => (url && LINK_SCHEME.test(url) ? [{ ...place(matrix, rect), url }] : []))
    .slice(0, MAX_LINKS);
}

/** Gives the function that reads one page of `pdf`. */
export async function sheetReader(pdf: PDFDocumentProxy, port: Port): Promise<(number: number) => Promise<Sheet>> {
  const layers = await pdf.getOptionalContentConfig();
  const typefaces = new Map<string, Typeface>();

  function typefaceOf(id: string, page: PDFPageProxy): Typeface | undefined {
    // In place of a font that it cannot read, pdf.js gives the error's message.
    const data = page.commonObjs.has(id) ? page.commonObjs.get(id) : '';
    if (typeof data === 'string') return undefined;
    const typeface = typefaces.get(id) ?? new Typeface(data);
    typefaces.set(id, typeface);
    return typeface;
  }

  async function read(number: number): Promise<Sheet> {
    port.startPage();
    const page = await pdf.getPage(number);
    const { width, height, transform } = page.getViewport({ scale: 1 });
    const view = { matrix: transform as unknown as Matrix, page: { left: 0, top: 0, right: width, bottom: height } };
    const [operators, annotations, structure] = await Promise.all([
      page.getOperatorList(),
      page.getAnnotations(),
      page.getStructTree().catch(() => null),
    ]);
    const tags = tagsOf(structure as StructureNode | null, number);
    const resources: Resources = {
      typeface: (id) => typefaceOf(id, page),
      tag: (id) => tags.get(id),
      isLayerVisible: (group) => layers.isVisible(group),
    };
    const canvas = new Canvas(view.page, linksOf(annotations, view.matrix));
    const isWhole = play(operators, canvas, resources, view);
    page.cleanup();
    const sheet = canvas.finish(number);
    if (!isWhole || port.isPageBroken) sheet.fault = 'damaged';
    return sheet;
  }

  // One broken page leaves the others to be read, and the result names it.
  return (number) => read(number).catch(() => ({ ...new Canvas(NOWHERE, []).finish(number), fault: 'damaged' }));
}
