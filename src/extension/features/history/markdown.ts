import type { TreeElement, TreeNode } from '../../../page/tree.ts';
import { headOf } from '../../../pipeline/digest.ts';
import { element } from '../../../render/element.ts';
import { toMarkdown } from '../../../render/markdown/markdown.ts';
import type { PageMark } from './store/mark.ts';
import type { Clipping, Entry } from './store/records.ts';

const write = (blocks: TreeElement[]): string => toMarkdown(element('article', blocks), false).markdown;

/** A clip's title and address. */
export const headMarkdown = ({ title, metadata }: Entry): string => write(headOf({ ...metadata, title }));

function paragraphs(text: string, images: string[] = []): TreeElement[] {
  const pictures = images.values();
  const inline = (piece: string): TreeNode[] => {
    if (piece !== '\ufffc') return piece ? [piece] : [];
    const src = pictures.next().value ?? '';
    return /^https?:/.test(src) ? [element('img', [], { src, alt: '' })] : [];
  };
  const lines = text.split(/[\r\n]+/).map((line) =>
    line
      .trim()
      .split(/(\ufffc)/)
      .flatMap(inline),
  );
  return lines.filter((line) => line.length > 0).map((line) => element('p', line));
}

function markBlocks({ exact, images, comment }: PageMark): TreeElement[] {
  return [element('blockquote', paragraphs(exact, images)), ...paragraphs(comment)];
}

/** Marks come under their page's title and address. Those stored without a rendering are written from their quotes. */
export function markdownOf({ entry, body: { markdown, marks } }: Clipping): string {
  return marks ? `${headMarkdown(entry)}\n${markdown || write(marks.flatMap(markBlocks))}` : markdown;
}
