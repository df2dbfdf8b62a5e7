import { describe, expect, test } from 'vitest';
import { pageOf, useLibraryPage } from './library-page.ts';

const library = useLibraryPage();
const WHOLE = { filters: [{ type: 'none' }] };

test('nothing typed is captured', async () => {
  const page = await library.open(
    pageOf(
      '<p>Form.</p><input><textarea></textarea><div contenteditable></div><ul><li><input type="checkbox" name="a"> Option</li></ul>',
    ),
  );
  for (const field of ['input', 'textarea', 'div']) await page.type(field, 'private words');
  await page.click('[type=checkbox]');
  const { markdown, problems } = await library.clipOpenPage(WHOLE);
  expect(markdown).toBe('# Drying timber\n\nForm.\n\n- Option\n');
  expect(problems.map(({ code }) => code)).toEqual(['editable']);
});

test('a capture changes nothing', async () => {
  const page = await library.open(
    pageOf('<h1>A</h1><details><summary>B</summary>C</details><pre>d</pre><table><tr><td>e<td>f</table>'),
  );
  const mutations = await page.evaluate(async () => {
    const records = [];
    const observer = new MutationObserver((batch) => records.push(...batch));
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of ['auto', 'article', 'pruning']) await Winnow.clip(document, { filters: [{ type }] });
    return records.length + observer.takeRecords().length;
  });
  expect(mutations).toBe(0);
});

test('frames are read in place with their own base, and a foreign one is reported', async () => {
  const frame = (body) => ({ contentType: 'text/html', body });
  await library.open(
    pageOf(
      '<p>Before.</p><iframe src="/inner/"></iframe><iframe src="https://other.example/" width="800" height="600"></iframe><p>After.</p>',
    ),
    {
      others: {
        'https://example.com/inner/': frame('<a href="x">Inner</a>'),
        'https://other.example/': frame('Foreign'),
      },
    },
  );
  const { markdown, problems } = await library.clipOpenPage(WHOLE);
  expect(markdown).toContain('Before.\n\n[Inner](https://example.com/inner/x)\n\nAfter.');
  expect(problems).toMatchObject([{ code: 'unreadable-frame', missing: 'a frame from other.example' }]);
});

test('a page whose scripts are blocked gives its noscript version, and says so', async () => {
  const { markdown, problems } = await library.clip(
    pageOf(`<div id="app"></div><noscript><p>${'Readable without scripts. '.repeat(40)}</p></noscript>`),
    WHOLE,
  );
  expect(markdown).toContain('Readable without scripts.');
  expect(problems.map(({ code }) => code)).toEqual(['noscript']);
});

describe('hostile and odd documents', () => {
  test('elements named after DOM properties', async () => {
    const names =
      'children childNodes firstChild nextSibling nodeType localName getAttribute parentNode textContent shadowRoot querySelector querySelectorAll body documentElement URL defaultView implementation contentType getBoundingClientRect hasAttribute matches nextElementSibling previousElementSibling firstElementChild getElementById'.split(
        ' ',
      );
    const html = `<h1>T</h1>${names.map((name) => `<img name="${name}">`).join('')}<form class="a">${names.map((name) => `<input name="${name}">`).join('')}<p>Inside the form.</p></form><div class="collapse" hidden>x</div><p>After it.</p>`;
    await library.open(pageOf(html));
    for (const type of ['none', 'auto', 'article', 'pruning']) {
      expect((await library.clipOpenPage({ filters: [{ type }] })).markdown, type).toContain(
        'Inside the form.\n\nAfter it.',
      );
    }
  });

  test('a frameset', async () => {
    const frame = { contentType: 'text/html', body: '<p>Framed text.</p>' };
    await library.open('<title>Old</title><frameset cols="*"><frame src="/f"></frameset>', {
      others: { 'https://example.com/f': frame },
    });
    expect((await library.clipOpenPage()).markdown).toBe('# Old\n\nFramed text.\n');
  });

  test('plain text keeps its lines', async () => {
    await library.open('first  line\n  *second*\n', { contentType: 'text/plain' });
    expect((await library.clipOpenPage()).markdown).toBe('```\nfirst  line\n  *second*\n```\n');
  });

  test('XML gives its text', async () => {
    const page = await library.open(pageOf(''));
    const markdown = await page.evaluate(async () => {
      const xml = new DOMParser().parseFromString(
        '<feed><entry><name>One</name><summary><![CDATA[First entry]]></summary></entry><entry><name>Two</name></entry></feed>',
        'text/xml',
      );
      return (await Winnow.clip(xml)).markdown;
    });
    expect(markdown.match(/\w+/g)).toEqual(['One', 'First', 'entry', 'Two']);
  });

  test.each(['div', 'blockquote', 'ul li', 'b i span', 'table tr td'])('%s nested 5,000 deep', async (tags) => {
    const page = await library.open(pageOf(''));
    const markdown = await page.evaluate(async (tags) => {
      // Browsers cannot lay out such a tree, so it lives in a document of its own.
      const deep = document.implementation.createHTMLDocument('Deep');
      let parent = deep.body;
      for (let depth = 0; depth < 5000; depth++) {
        parent = parent.appendChild(deep.createElement(tags[depth % tags.length]));
        if (depth % 100 === 99) parent.append(` level${depth} `);
      }
      const results = [];
      for (const type of ['auto', 'article', 'pruning', 'none'])
        results.push(await Winnow.clip(deep, { filters: [{ type }] }));
      return results.at(-1).markdown;
    }, tags.split(' '));
    expect(markdown.match(/level\d+/g)).toHaveLength(50);
    expect(markdown.length).toBeLessThan(10_000);
  });

  test.each([
    [
      '10,000 levels of nesting',
      `for (let depth = 0, last = body; depth < 10_100; depth++) last = last.appendChild(body.cloneNode())`,
    ],
    ['1,000,000 elements', `body.innerHTML = '<br>'.repeat(1_000_001)`],
    ['2,000,000 nodes', `body.innerHTML = '<!---->'.repeat(2_010_000)`],
    ['30,000,000 characters of text', `for (let part = 0; part < 31; part++) body.append('word '.repeat(200_000))`],
  ])('past %s, a clear refusal', async (limit, fill) => {
    const page = await library.open(pageOf(''));
    const refusal = await page.evaluate(`{
      const { body } = document.implementation.createHTMLDocument('');
      ${fill};
      Winnow.clip(body.ownerDocument).catch(({ code, message }) => ({ code, message }));
    }`);
    expect(refusal).toMatchObject({ code: 'too-large', message: expect.stringContaining(limit) });
  });

  test.each(['a', '*', '_', '[', '`', '\\', '$', '1', 'http://', ' ', '<'])(
    'a megabyte of %j in text and in attributes',
    async (unit) => {
      const page = await library.open(pageOf(''));
      const length = await page.evaluate(async (unit) => {
        const long = unit.repeat(1e6 / unit.length);
        const big = new DOMParser().parseFromString(
          '<title>T</title><meta name="author"><h1>T</h1><p><a>x</a><img><i class="date"></i></p><p><b>y</b></p><pre></pre><h2></h2>',
          'text/html',
        );
        for (const element of big.querySelectorAll('a, img, p, pre, meta')) {
          for (const name of ['class', 'id', 'href', 'src', 'srcset', 'alt', 'style', 'content'])
            element.setAttribute(name, long);
        }
        for (const element of big.querySelectorAll('p, pre, h2, i')) element.append(`${long}.`);
        await Winnow.clip(big);
        return (await Winnow.clip(big, { filters: [{ type: 'none' }] })).markdown.length;
      }, unit);
      // Inside an HTML tag, a mark is written as a reference of five characters.
      expect(length).toBeLessThan(15e6);
    },
  );

  test('thousands of cells that span every row do not multiply the output', async () => {
    const rows = `<tr>${'<th rowspan="0">a'.repeat(4000)}${'<tr><td>b<td>c'.repeat(1000)}`;
    const { markdown } = await library.clip(pageOf(`<table>${rows}</table>`), WHOLE);
    expect(markdown.match(/b \| c/g)).toHaveLength(1000);
    expect(markdown.length).toBeLessThan(300_000);
  });

  test('a bare list of 20,000 items is not reduced to its title', async () => {
    const items = Array.from({ length: 20_000 }, (_, index) => `<li>item ${index}`).join('');
    const { markdown } = await library.clip(`<title>T</title><h1>T</h1><ol>${items}</ol>`);
    expect(markdown).toContain('20000. item 19999');
  });

  test('long work lets the page run, and can be cancelled', async () => {
    const page = await library.open(pageOf(''));
    const outcome = await page.evaluate(() => {
      const long = new DOMParser().parseFromString('<p>Some <b>text</b></p>'.repeat(200_000), 'text/html');
      const controller = new AbortController();
      setTimeout(() => controller.abort());
      return Winnow.clip(long, { signal: controller.signal }).catch((error) => error.name);
    });
    expect(outcome).toBe('AbortError');
  });

  test('an element that the page removes during a pause takes nothing after it along', async () => {
    const page = await library.open(pageOf(''));
    const markdown = await page.evaluate(async () => {
      const html = `<div>${'<p>Some <b>text</b></p>'.repeat(100_000)}</div><div id="advert"></div><p>The end</p>`;
      const long = new DOMParser().parseFromString(html, 'text/html');
      const clipping = Winnow.clip(long, { filters: [{ type: 'none' }] });
      long.getElementById('advert').remove();
      return (await clipping).markdown.slice(-20);
    });
    expect(markdown).toContain('The end');
  });

  test('a page that replaces its text during a pause is read as it ends up, and a ticker is no obstacle', async () => {
    const page = await library.open(pageOf(''));
    const markdown = await page.evaluate(async () => {
      const rest = `<p>${'Some <b>text</b> '.repeat(1000)}</p>`.repeat(200);
      const html = `<div id="first">${'<p>Old start</p>'.repeat(100)}</div><div id="ticker"></div><div>${rest}</div>`;
      const long = new DOMParser().parseFromString(html, 'text/html');
      const ticker = long.getElementById('ticker');
      const ticking = setInterval(() => {
        ticker.innerHTML = '<p>Tick</p>';
      });
      const clipping = Winnow.clip(long, { filters: [{ type: 'none' }] });
      long.getElementById('first').innerHTML = '<p>New start</p>';
      return (await clipping.finally(() => clearInterval(ticking))).markdown.slice(0, 9);
    });
    expect(markdown).toBe('New start');
  });

  test('an empty page names the cause', async () => {
    const page = await library.open(pageOf('<div hidden>x</div>'));
    expect(await page.evaluate(() => Winnow.clip(document).catch((error) => error.code))).toBe('empty-page');
  });
});

test('a block has the layout of its box, a row that of its cells, and what is folded away has none', async () => {
  const page = await library.open(
    pageOf(`<style>body{margin:0}td{padding:0;width:150px}</style>
      <p style="margin-left:40px;width:300px;font-size:20px"><b>Bold</b> and plain</p>
      <table style="border-spacing:0;font-size:12px"><tr><th>Wood</th><th>Days</th></tr><tr><td>Oak</td><td>40</td></tr></table>
      <button aria-controls="p" aria-expanded="false">Open</button><div id="p" hidden>Folded</div>`),
  );
  const layouts = await page.evaluate(async () => {
    const found = {};
    await Winnow.clip(document, {
      filters: [({ text, layout }) => Object.assign(found, { [text]: layout ?? null }) && true],
    });
    return found;
  });
  expect(layouts).toMatchObject({
    'Bold and plain': { left: 40, width: 300, fontPx: 20 },
    'Oak\t40': { left: 0, width: 300, fontPx: 12 },
    Folded: null,
  });
});
