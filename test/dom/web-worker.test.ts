import { expect, inject, test } from 'vitest';
import { bundle } from '../../bench/extraction/bundle.ts';
import { inArticle, pageOf, useLibraryPage } from './library-page.ts';

const library = useLibraryPage();

test('a web worker clips a document from a DOM library of its own', async () => {
  const domino = await bundle(new URL('../../node_modules/@mixmark-io/domino/lib/index.js', import.meta.url), 'Domino');
  const html = JSON.stringify(pageOf(inArticle('<ol><li>Stack</li><li>Dry</li></ol>')));
  const script = `${domino};${inject('library')};
    Winnow.clip(Domino.createDocument(${html})).then(({ markdown }) => markdown, String).then(postMessage)`;
  const page = await library.open(pageOf(''));
  const markdown = await page.evaluate(
    (source) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message);
      }),
    script,
  );
  expect(markdown).toContain('1. Stack\n2. Dry');
});
