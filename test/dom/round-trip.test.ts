import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { escapeHtml } from '../../src/render/html.ts';
import { pageOf, useLibraryPage } from './library-page.ts';

const library = useLibraryPage();
const RUNS = Number(process.env.WINNOW_PROPERTY_RUNS ?? 400);

const PIECES = [
  ...'word snake_case 木 é 7 1. 2) a@b <script> <b> </p> <!-- &amp; &#35; ** __ ~~ ``` --- === %% [x] [^1] [a](b) ![ ]( ]: [1] :-- http://a.example/_b_ javascript:x'.split(
    ' ',
  ),
  ...'*_`~#>-+=|\\[]()<&!$:."',
  ...Array(8).fill(' '),
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
  .map((pieces) => escapeHtml(pieces.join('')));
const solid = text.map((value) => (value.trim() ? value : 'x'));
const href = fc.constantFrom(
  '/a',
  '/a b(c).pdf',
  'https://e.example/?a=1&amp;copy;=|$',
  'javascript:alert(1)',
  'data:text/html,x',
  'vbscript:x',
);
const wrap = (tag, content) => content.map((inner) => `<${tag}>${inner}</${tag}>`);
const several = (item, maxLength) => fc.array(item, { minLength: 1, maxLength }).map((items) => items.join(''));

const { inline } = fc.letrec((tie) => ({
  inline: several(
    fc.oneof(
      { maxDepth: 2, depthIdentifier: 'inline' },
      { weight: 5, arbitrary: text },
      ...['strong', 'em', 'del', 'sub'].map((tag) => wrap(tag, tie('inline'))),
      wrap('code', solid),
      fc.tuple(href, solid).map(([url, label]) => `<a href="${url}">${label}</a>`),
      solid.map((after) => `x<br>${after}`),
    ),
    4,
  ),
}));
const line = fc
  .tuple(inline, solid, fc.boolean())
  .map(([content, more, first]) => (first ? more + content : content + more));
const row = (cell) =>
  wrap(
    'tr',
    fc.tuple(wrap(cell, line), wrap(cell, line)).map((cells) => cells.join('')),
  );

const { blocks } = fc.letrec((tie) => ({
  blocks: several(
    fc.oneof(
      { maxDepth: 3, depthIdentifier: 'block' },
      { weight: 4, arbitrary: wrap('p', line) },
      wrap('h2', line),
      fc.array(solid, { minLength: 1, maxLength: 3 }).map((lines) => `<pre>${lines.join('\n')}x</pre>`),
      wrap(
        'table',
        fc.tuple(row('th'), several(row('td'), 2)).map((rows) => rows.join('')),
      ),
      wrap('blockquote', tie('blocks')),
      wrap('ul', several(wrap('li', tie('blocks')), 2)),
      fc
        .tuple(fc.constantFrom(1, 9), several(wrap('li', tie('blocks')), 2))
        .map(([start, items]) => `<ol start="${start}">${items}</ol>`),
    ),
    3,
  ),
}));

/** Every character that shows, with the elements around it, and any element or scheme outside the allow-list. */
function describeHtml(html) {
  const { body } = new DOMParser().parseFromString(`<base href="https://example.com/"><body>${html}`, 'text/html');
  const allowed = /^(?:p|h2|pre|code|table|thead|tbody|tr|th|td|blockquote|ul|ol|li|strong|em|del|sub|a|br)$/;
  const strangers = [...body.querySelectorAll('*')].filter(
    (element) => !allowed.test(element.localName) || (element.href && !/^(?:https?|mailto):/.test(element.href)),
  );
  const walker = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  const runs = [];
  while (walker.nextNode()) {
    const path = [];
    const marks = new Set();
    for (let element = walker.currentNode.parentElement; element !== body; element = element.parentElement) {
      const tag = element.localName;
      if (/^(?:h2|pre|th|td|blockquote|ul)$/.test(tag)) path.push(tag);
      else if (tag === 'li' && element.parentElement.localName === 'ol')
        path.push(element.parentElement.start + [...element.parentElement.children].indexOf(element));
      else if (tag === 'a' && /^https:\/\/e/.test(element.href)) marks.add(decodeURIComponent(element.href));
      else if (/^(?:strong|em|del|sub|code)$/.test(tag)) marks.add(tag);
    }
    if (path.includes('pre')) marks.clear();
    if (path.includes('h2')) marks.delete('strong');
    const key = `${path} ${[...marks].sort()}`;
    const shown = path.includes('pre')
      ? walker.currentNode.data.replace(/\n$/, '').replaceAll(' ', '·')
      : walker.currentNode.data.replace(/\s/g, '');
    if (!shown) continue;
    if (runs.at(-1)?.[0] === key) runs.at(-1)[1] += shown;
    else runs.push([key, shown]);
  }
  return { runs, strangers: strangers.map((element) => element.outerHTML) };
}

test.each(['inline', 'citations'])(
  'Markdown with %s links parses back to the same text and structure',
  async (links) => {
    const page = await library.open(pageOf(''));
    const property = fc.asyncProperty(blocks, async (html) => {
      const markdown = await page.evaluate(
        async (html, links) => {
          const source = new DOMParser().parseFromString(html, 'text/html');
          const { markdown, metadata } = await Winnow.clip(source, {
            url: 'https://example.com/',
            filters: [{ type: 'none' }],
            links,
          });
          return metadata.title ? undefined : markdown;
        },
        html,
        links,
      );
      fc.pre(markdown !== undefined);
      const [before, after] = await Promise.all(
        [html, marked.parse(markdown)].map((each) => page.evaluate(describeHtml, each)),
      );
      expect(after.strangers, markdown).toEqual([]);
      expect(after.runs, markdown).toEqual(before.runs);
    });
    await fc.assert(property, { seed: 7, numRuns: RUNS, includeErrorInReport: true });
  },
);
