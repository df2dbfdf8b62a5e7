import { CASCADE } from '../../capture/sight/cascade.ts';
import { resolve } from './address.ts';
import { DocumentCascade } from './css/cascade.ts';
import { PageSheets } from './css/page-sheets.ts';
import { parseMarkup } from './domino.ts';
import { define } from './tree.ts';

export const MAX_FRAME_DEPTH = 8;

export interface Origin {
  /** The page's address, which its links resolve against. */
  url?: string | URL | undefined;
  /** Where it was read from, which its style sheets and frames resolve against. */
  location?: URL | undefined;
  /** Whether a browser saved it, with its pictures beside it. */
  isSaved?: boolean;
  frameDepth?: number;
}

/** A document, and what is needed to load the rest of it. */
export interface Parsed {
  document: Document;
  sheets: PageSheets;
  base: URL | undefined;
  /** Those of its `srcdoc` frames. */
  frames: Parsed[];
}

function attachShadow(template: HTMLTemplateElement, host: Element): void {
  define(host, 'shadowRoot', template.content);
  // Without it, nothing in the shadow root counts as connected.
  define(template.content, 'host', host);
  const bySlot = new Map<string, Node[]>();
  for (const node of Array.from(host.childNodes)) {
    const name = (node as Element).getAttribute?.('slot') ?? '';
    if (!bySlot.has(name)) bySlot.set(name, []);
    if (node !== template) bySlot.get(name)?.push(node);
  }
  for (const slot of template.content.querySelectorAll('slot')) {
    const name = slot.getAttribute('name') ?? '';
    const assigned = bySlot.get(name);
    if (assigned) define(slot, 'assignedNodes', () => assigned);
    for (const node of assigned ?? []) define(node, 'assignedSlot', slot);
    bySlot.delete(name);
  }
}

/** Builds what a browser's parser builds from markup alone: declarative shadow roots and `srcdoc` frames. */
function compose({ document, base, frames }: Parsed, frameDepth: number): void {
  const roots: ParentNode[] = [document];
  for (let root = roots.pop(); root; root = roots.pop()) {
    for (const element of root.querySelectorAll('template[shadowrootmode], iframe[srcdoc]')) {
      if (element.localName === 'template' && element.parentElement) {
        attachShadow(element as HTMLTemplateElement, element.parentElement);
        roots.push((element as HTMLTemplateElement).content);
      } else if (element.localName === 'iframe' && frameDepth < MAX_FRAME_DEPTH) {
        const frame = createDocument(element.getAttribute('srcdoc') ?? '', {
          location: base,
          frameDepth: frameDepth + 1,
        });
        define(element, 'contentDocument', frame.document);
        frames.push(frame);
      }
    }
  }
}

/** No script runs and nothing is fetched. */
export function createDocument(html: string, { url, location, isSaved = false, frameDepth = 0 }: Origin): Parsed {
  const document = parseMarkup(html);
  const declared = /<base\s/i.test(html) ? document.querySelector('base[href]')?.getAttribute('href') : undefined;
  const base = resolve(declared, location) ?? location;
  const sheets = new PageSheets(base);
  const parsed: Parsed = { document, sheets, base, frames: [] };
  if (url) define(document, 'URL', String(url));
  // Its own getter throws.
  Object.defineProperty(document, 'scripts', { get: () => document.querySelectorAll('script') });
  define(document, CASCADE, () => new DocumentCascade(document, sheets, isSaved));
  if (/shadowrootmode|srcdoc/i.test(html)) compose(parsed, frameDepth);
  return parsed;
}
