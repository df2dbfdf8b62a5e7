import type { Block, Box } from '../../src/page/page.ts';
import type { Labelled } from './reshape.ts';

/** A page that is built from the top down. */
export class Builder {
  readonly blocks: Block[] = [];
  readonly boxes: Box[] = [];
  readonly targets: number[] = [];
  private open = -1;

  box(markup: string, fill: () => void): void {
    const [tag = '', names = ''] = markup.split(' ');
    const box: Box = { parent: this.open, tag, names, start: this.blocks.length, end: 0, elements: 0 };
    this.open = this.boxes.push(box) - 1;
    const first = this.open;
    fill();
    box.end = this.blocks.length;
    if (box.end === box.start) this.boxes.length = first;
    box.elements = this.boxes.length - first + box.end - box.start;
    this.open = box.parent;
  }

  /** One line of clutter, made of the given blocks. It is a heading or a term in a box with such a `tag`. */
  line(parts: Block[], tag = ''): void {
    const [first] = parts;
    if (!first) return;
    const text = parts.map((part) => part.text).join(' ');
    const linkChars = parts.reduce((sum, part) => sum + part.linkChars, 0);
    const controlChars = parts.reduce((sum, part) => sum + part.controlChars, 0);
    const line = { ...first, text, linkChars, controlChars, names: '', heading: -1, box: this.open };
    const level = /^h\d$/.test(tag) ? Number(tag[1]) : undefined;
    const kind = level ? 'heading' : tag === 'dt' ? 'term' : 'paragraph';
    this.blocks.push({ ...line, kind, level, id: this.blocks.length });
    this.targets.push(0);
  }

  /** Another page's blocks, in the innermost box that holds them all. */
  insert({ page, labels }: Labelled, asClutter = false): void {
    const root = page.boxes.findLastIndex(({ start, end }) => start === 0 && end === page.blocks.length);
    const [offset, boxOffset] = [this.blocks.length, this.boxes.length - root - 1];
    const moved = (index: number): number => (index <= root ? this.open : index + boxOffset);
    for (const box of page.boxes.slice(root + 1))
      this.boxes.push({ ...box, parent: moved(box.parent), start: box.start + offset, end: box.end + offset });
    for (const block of page.blocks) {
      const heading = block.heading < 0 ? -1 : block.heading + offset;
      this.blocks.push({ ...block, id: block.id + offset, box: moved(block.box), heading });
    }
    for (const target of labels.targets) this.targets.push(asClutter ? 0 : target);
  }
}
