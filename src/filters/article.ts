import { Readability } from '@mozilla/readability';
import type { Block, Box, Page } from '../page/page.ts';
import type { Judge } from '../page/verdict.ts';

const STAMP = 'data-block';
const MAX_DEPTH = 100;
const COPIED_TAGS =
  /^(?:article|aside|blockquote|dd|div|dl|dt|figure|footer|h[2-6]|header|li|main|nav|ol|p|pre|section|ul)$/;

function tagInCopy(tag: string, role: Box['role']): string {
  if (role === 'table') return 'pre';
  // Readability would rename each one, which outside a browser takes quadratic time.
  if (tag === 'h1') return 'h2';
  return COPIED_TAGS.test(tag) ? tag : 'div';
}

function stamped(copy: Document, block: Block): Element {
  const mark = copy.createElement('span');
  mark.setAttribute(STAMP, String(block.id));
  // Readability weighs how much of the text is linked, and not where the links lead.
  const linked = Math.min(block.linkChars, block.text.length);
  if (linked > 0) {
    const link = mark.appendChild(copy.createElement('a'));
    link.setAttribute('href', 'https://example.invalid/');
    link.textContent = block.text.slice(0, linked);
  }
  mark.appendChild(block.text ? copy.createTextNode(block.text.slice(linked)) : copy.createElement('img'));
  return mark;
}

/** The page's visible content as an inert document, each block stamped with its id. */
function inertCopy(document: Document, page: Page, blocks: Block[]): Document {
  // Through the prototype, since an element named "implementation" would shadow it.
  const implementation: DOMImplementation =
    Reflect.get(Object.getPrototypeOf(document), 'implementation', document) ?? document.implementation;
  const copy = implementation.createHTMLDocument(page.metadata.title);
  const made = new Map<number, { element: Element; depth: number }>([[0, { element: copy.body, depth: 0 }]]);
  for (const block of blocks) {
    const missing: number[] = [];
    let index = block.box;
    for (; !made.has(index); index = (page.boxes[index] as Box).parent) missing.push(index);
    let holder = made.get(index) as { element: Element; depth: number };
    for (const next of missing.reverse()) {
      const { tag, names, role } = page.boxes[next] as Box;
      if (holder.depth < MAX_DEPTH && tag !== 'body') {
        const element = copy.createElement(tagInCopy(tag, role));
        element.setAttribute('class', names.replace('aria-hidden', ''));
        holder = { element: holder.element.appendChild(element), depth: holder.depth + 1 };
      }
      made.set(next, holder);
    }
    holder.element.appendChild(stamped(copy, block));
  }
  return copy;
}

/** `document` only lends its DOM implementation; it is neither read nor changed. */
export function judgeArticle(document: Document): Judge<'article'> {
  return (_filter, blocks, { page }) => {
    const article = new Readability<Element>(inertCopy(document, page, blocks), {
      serializer: (node) => node as Element,
    }).parse();
    const kept = new Set(
      [...(article?.content?.querySelectorAll(`[${STAMP}]`) ?? [])].map((mark) => Number(mark.getAttribute(STAMP))),
    );
    // Readability drops the odd heading or picture that it finds plain; between kept blocks they belong.
    const verdicts = blocks.map((block, index) => {
      const bridged =
        /^(?:heading|image|rule|math|code)$/.test(block.kind) &&
        [-1, 1].every((step) => kept.has(blocks[index + step]?.id ?? -1));
      const keep = kept.has(block.id) || bridged;
      return { keep, score: Number(keep), why: keep ? ('content' as const) : ('boilerplate' as const) };
    });
    return { verdicts };
  };
}
