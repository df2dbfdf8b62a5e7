import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findPosts } from '../../../../../src/capture/posts/posts.ts';
import { arrange } from '../../../../../src/extension/features/reader/article/arrange.ts';
import { directionOf, writingOf } from '../../../../../src/extension/features/reader/article/writing.ts';
import { sectionsAround } from '../../../../../src/extension/features/review/sections.ts';
import type { Box, Page } from '../../../../../src/page/page.ts';
import type { TreeNode } from '../../../../../src/page/tree.ts';
import { textOf } from '../../../../../src/render/element.ts';
import { buildTree } from '../../../../../src/render/tree.ts';

/** A paragraph, a heading as `## Text`, or a box as `['tag.class', ...children]`. */
type Sketch = string | [string, ...Sketch[]];

const roles: Record<string, Box['role']> = { ul: 'list', li: 'item', blockquote: 'quote' };

function pageOf(...content: Sketch[]): Page {
  const page: Page = {
    metadata: { title: '', url: '' },
    blocks: [],
    boxes: [],
    declaredTypes: [],
    isSelection: false,
    shortfalls: [],
    problems: [],
  };
  const { blocks, boxes } = page;
  const add = (sketch: Sketch, parent: number): void => {
    if (typeof sketch === 'string') {
      const level = /^#*/.exec(sketch)![0].length || undefined;
      const heading = blocks.findLast((block) => (block.level ?? 9) < (level ?? 9))?.id ?? -1;
      const kind = level ? 'heading' : 'paragraph';
      blocks.push({
        id: blocks.length,
        kind,
        text: sketch,
        content: [sketch],
        box: parent,
        heading,
        level,
        linkChars: 0,
        controlChars: 0,
        folded: false,
      });
      return;
    }
    const [tag = '', names = ''] = sketch[0].split('.');
    const box: Box = { parent, tag, names, start: blocks.length, end: 0, elements: 0, role: roles[tag] };
    const index = boxes.push(box) - 1;
    for (const child of sketch.slice(1)) add(child, index);
    box.end = blocks.length;
  };
  add(['body', ...content], -1);
  return { ...page, ...findPosts(blocks, boxes) };
}

const outline = (node: TreeNode): string =>
  typeof node === 'string' || node.block !== undefined
    ? textOf(node)
    : `${node.attributes.class ?? node.tag}(${node.children.map(outline).join(' | ')})`;

function arranged(page: Page, isThread: boolean, kept = page.blocks.map(() => true)) {
  const tree = buildTree(page, kept);
  arrange(tree, page, kept, isThread ? 'thread' : 'article');
  return tree;
}

const sketch = fc.letrec<{ node: Sketch }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom('ann', 'A whole sentence.', '## Two', '### Three'),
    fc
      .tuple(
        fc.constantFrom('div.post', 'div.author', 'dd', 'ul', 'li', 'blockquote'),
        fc.array(tie('node'), { minLength: 1, maxLength: 4 }),
      )
      .map(([name, children]): Sketch => [name, ...children]),
  ),
})).node;
const pages = fc.array(sketch, { minLength: 1, maxLength: 5 }).map((content) => pageOf(...content));

describe('arranging the reader', () => {
  const posts = (tag: string): Sketch[] => [
    [tag, ['div.author', 'ann'], '2 May', ['div.text', 'Why is every loaf of mine so flat?']],
    [tag, ['div.author', 'bo'], '3 May', ['div.text', 'Give the dough ten hours to rise.']],
  ];
  const expected = [
    'post(post-byline(ann | 2 May) | Why is every loaf of mine so flat?)',
    'post(post-byline(bo | 3 May) | Give the dough ten hours to rise.)',
  ];

  it('sets each post of a thread apart, under its byline', () => {
    expect(outline(arranged(pageOf(...posts('div.message')), true))).toBe(`article(${expected.join(' | ')})`);
  });

  it('finds posts that are list items', () => {
    const tree = arranged(pageOf(['ul', ...posts('li.message')]), true);
    expect(outline(tree)).toBe(`article(ul(li(${expected.join(') | li(')})))`);
  });

  it('sees no posts outside a thread', () => {
    expect(outline(arranged(pageOf(...posts('div.message')), false))).not.toContain('post');
  });

  it("puts a product's pictures side by side, but not an article's", () => {
    const page = pageOf('a', 'b', 'c', 'Steel blade.');
    for (const block of page.blocks.slice(0, 3)) block.kind = 'image';
    const kept = page.blocks.map(() => true);
    const tree = buildTree(page, kept);
    arrange(tree, page, kept, 'product');
    expect(outline(tree)).toBe('article(gallery(a | b | c) | Steel blade.)');
    expect(outline(arranged(page, false))).not.toContain('gallery');
  });

  it('nests descriptions', () => {
    const page = pageOf('Queue', ['dd', 'Holds jobs.', 'put', ['dd', 'Adds one.']], 'After.');
    expect(outline(arranged(page, false))).toBe(
      'article(Queue | definition(Holds jobs. | put | definition(Adds one.)) | After.)',
    );
  });

  it('never loses, repeats or reorders text', () => {
    fc.assert(
      fc.property(pages, fc.infiniteStream(fc.nat(3)), (page, draws) => {
        const kept = page.blocks.map(() => draws.next().value > 0);
        expect(textOf(arranged(page, true, kept))).toBe(textOf(buildTree(page, kept)));
      }),
      { seed: 6, numRuns: 1500 },
    );
  });
});

describe('sections for review', () => {
  it('widens through headings and boxes, and stops short of the whole page', () => {
    const page = pageOf('Menu', ['main', '## A', 'a', '### B', ['ul', 'b1', 'b2'], '## C', 'c'], 'Footer');
    const texts = (id: number) =>
      sectionsAround(page, id).map(({ start, end }) =>
        page.blocks
          .slice(start, end)
          .map(({ text }) => text)
          .join(),
      );
    expect(texts(4)).toEqual(['b1', 'b1,b2', '### B,b1,b2', '## A,a,### B,b1,b2', '## A,a,### B,b1,b2,## C,c']);
    expect(texts(6).slice(0, 2)).toEqual(['## C', '## C,c']);
    expect(sectionsAround(pageOf('# Title', 'a', 'b', '## More', 'c', 'd'), 1)[1]).toEqual({ start: 1, end: 3 });
    expect(texts(8)).toEqual(['Footer']);
  });
});

describe('direction and language', () => {
  it.each([
    ['Python لغة مناسبة لهذا الحساب', 'rtl', 'rtl'],
    ['All in English.', 'rtl', 'ltr'],
    ['שלום לכולם', 'ltr', 'rtl'],
    ['The word שלום means peace.', 'ltr', 'ltr'],
    ['1914–1918', 'rtl', 'rtl'],
  ] as const)('%s, in %s text, reads %s', (text, around, direction) =>
    expect(directionOf(text, around)).toBe(direction),
  );

  it.each([
    ['潮はなぜ一日に二回満ちるのか', 'en', 'ja', 'ltr'],
    ['潮水为什么一天涨两次', undefined, 'zh', 'ltr'],
    ['潮水為什麼一天漲兩次', 'zh-TW', 'zh-TW', 'ltr'],
    ['밀물은 왜 하루에 두 번 올까', undefined, 'ko', 'ltr'],
    ['لماذا يأتي المد مرتين', undefined, '', 'rtl'],
    ['The sign 潮 means tide.', 'en', 'en', 'ltr'],
  ])('%s, declared as %s, is "%s"', (text, declared, language, direction) => {
    const page = pageOf(text);
    page.metadata.language = declared;
    expect(writingOf(page, [true])).toEqual({ language, direction });
  });
});
