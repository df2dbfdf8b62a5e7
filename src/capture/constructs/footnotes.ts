import { plainText, visitInlines } from '../../page/inline.ts';
import type { Block, Box, Inline } from '../../page/page.ts';
import type { Draft } from '../draft.ts';

type Link = Extract<Inline, { type: 'link' }>;

/** Where an id was met: the box that was open, and how many blocks had been read. */
interface Anchor {
  box: Box;
  index: number;
  order: number;
}

const MARKER = /^[[(]?(?:(?:note|nb|fn) ?)?(?:\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§]{1,3})[\])]?$/i;
const BACK_LINK = /^(?:[\s↩↵⤴↑^⬆⏎←\p{VS}\d]*|(?:go )?(?:back|return|jump)\b.{0,25}|[[(]?\w{1,4}[\]).]?)$/iu;
const LEADING_LABEL = /^\s*(?:[\^↑]\s*|[[(]\s*[,\s]*[\])]\s*|[.:,\])]\s+)*/;
const MAX_NOTE_BLOCKS = 12;

export function looksLikeMarker(text: string): boolean {
  return MARKER.test(text);
}

/** Finds footnotes by following marker links to the places they point at. */
export class Footnotes {
  private readonly anchors = new Map<string, Anchor>();
  private readonly markers: { link: Link; id: string; label: string; order: number }[] = [];
  private readonly inPageLinks = new Set<Inline>();
  private order = 0;
  /** Only places after a marker can be notes. */
  awaitsNotes = false;

  noteAnchor(element: Element, tag: string, draft: Draft): void {
    const id = element.id || (tag === 'a' && element.getAttribute('name'));
    if (!id || this.anchors.has(id)) return;
    this.anchors.set(id, { box: draft.boxes[draft.box] as Box, index: draft.box, order: this.order++ });
  }

  noteLink(link: Link, id: string, isMarker: boolean): void {
    this.inPageLinks.add(link);
    this.awaitsNotes ||= isMarker;
    if (isMarker) this.markers.push({ link, id, label: plainText(link.content), order: this.order++ });
  }

  /** Gives whether the page has any. */
  resolve({ blocks, boxes }: Draft): boolean {
    if (this.markers.length === 0) return false;
    const notes = new Map<Inline, number>();
    const labels = new Map<Box, string>();
    const inlinesByBox = new Map<Box, Set<Inline>>();
    for (const { link, id, label, order } of this.markers) {
      const anchor = this.anchors.get(id);
      if (!anchor || anchor.order < order || boxes[anchor.index] !== anchor.box) continue;
      const index = noteAround(anchor.index, boxes, blocks);
      const box = boxes[index];
      const term = box?.tag === 'dd' && anchor.box.tag === 'dt' ? blocks[anchor.box.start] : undefined;
      if (term) Object.assign(term, { text: '', content: [] });
      if (!box) continue;
      const own = inlinesByBox.get(box) ?? inlinesIn(blocks.slice(box.start, box.end));
      inlinesByBox.set(box, own);
      if (own.has(link)) continue;
      box.role = 'footnote';
      notes.set(link, index);
      labels.set(box, label);
    }
    if (notes.size === 0) return false;
    for (const [box, label] of labels) this.tidy(blocks.slice(box.start, box.end), label, notes);
    for (const block of blocks) {
      block.content = withNotes(block.content, notes);
      for (const cell of block.cells ?? []) cell.content = withNotes(cell.content, notes);
    }
    return true;
  }

  /** Takes the links back to the text, and the note's own number, out of a note. */
  private tidy(note: Block[], label: string, notes: Map<Inline, number>): void {
    const strip = (content: Inline[]): Inline[] =>
      content.flatMap((item): Inline[] => {
        if (typeof item === 'string' || !('content' in item)) return [item];
        if (this.inPageLinks.has(item))
          return !notes.has(item) && BACK_LINK.test(plainText(item.content)) ? [] : [item];
        item.content = strip(item.content);
        return /[^\s[\]]/.test(plainText(item.content)) || item.type === 'link' ? [item] : [];
      });
    const number = label.replace(/[[\]()]/g, '');
    for (const block of note) {
      if (block.kind === 'code' || block.kind === 'row') continue;
      const content = strip(block.content);
      const first = content[0];
      if (block === note[0] && first !== undefined) {
        const bare = plainText([first]).replace(/^[[(]?(\w+|[*†‡§]+)[\]).:]*(?:\s+|$)/, (all, own) =>
          own === number ? '' : all,
        );
        if (typeof first === 'string') content[0] = bare;
        else if (!bare && 'content' in first) content.shift();
      }
      while (block === note[0] && typeof content[0] === 'string') {
        const rest = (content.shift() as string) + (typeof content[0] === 'string' ? (content.shift() as string) : '');
        const trimmed = rest.replace(LEADING_LABEL, '');
        if (trimmed) content.unshift(trimmed);
        if (trimmed && typeof content[1] !== 'string') break;
      }
      block.content = content;
      block.text = plainText(content).trim();
    }
  }
}

function inlinesIn(blocks: Block[]): Set<Inline> {
  const inlines = new Set<Inline>();
  for (const block of blocks) visitInlines(block, (item) => inlines.add(item));
  return inlines;
}

/** The box that is the whole note, given the one that holds its anchor; -1 if that is no note. */
function noteAround(anchor: number, boxes: Box[], blocks: Block[]): number {
  let index = anchor;
  let box = boxes[index] as Box;
  const isBare = (candidate: Box): boolean =>
    candidate.end - candidate.start === 1 && looksLikeMarker(blocks[candidate.start]?.text.replace(/\.$/, '') ?? '');
  if (box.tag === 'dt' && isBare(box) && boxes[index + 1]?.tag === 'dd') return index + 1;
  for (let parent = boxes[box.parent]; parent?.start === box.start && box.role !== 'item'; parent = boxes[box.parent]) {
    if (parent.role !== 'item' && parent.role !== 'footnote' && !isBare(box)) break;
    [index, box] = [box.parent, parent];
  }
  const fits = index > 0 && box.end - box.start <= MAX_NOTE_BLOCKS && !isBare(box);
  return fits && blocks[box.start]?.kind !== 'heading' && box.role !== 'table' && box.role !== 'figure' ? index : -1;
}

function withNotes(content: Inline[], notes: Map<Inline, number>): Inline[] {
  return content.flatMap((item): Inline[] => {
    if (typeof item === 'string' || !('content' in item)) return [item];
    const box = notes.get(item);
    if (box !== undefined) return [{ type: 'footnote', box }];
    const inner = withNotes(item.content, notes);
    const refs = inner.filter((part) => typeof part === 'object' && part.type === 'footnote');
    // The superscript and brackets around a marker are the marker's own dress.
    if (item.type === 'sup' && refs.length > 0 && /^[\s,[\]()]*$/.test(plainText(inner))) return refs;
    return [{ ...item, content: inner }];
  });
}
