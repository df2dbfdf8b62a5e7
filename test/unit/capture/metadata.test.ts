import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseDate } from '../../../src/capture/metadata/date.ts';
import { clipHtml, prose } from '../../support/parsed-page.ts';

const metadataOf = async (head, body = '') =>
  (await clipHtml(`<head>${head}</head><body>${body}${prose('vent')}`)).metadata;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

test.each([
  ['<title>Drying oak | Guides | Kilnworks</title>', '', 'Drying oak | Guides'],
  ['<title>Drying oak in winter | Guides | Kilnworks</title>', '', 'Drying oak in winter'],
  ['<title>Kilnworks - Drying oak</title>', '', 'Drying oak'],
  ['<title>Oak - and why it splits when you rush it</title>', '', 'Oak - and why it splits when you rush it'],
  ['<title>Drying oak: a guide - Kilnworks</title>', '<h1>Kilnworks</h1><h1>Drying oak</h1>', 'Drying oak'],
  ['<title>x</title><meta property="og:title" content="Oak &amp;amp; ash">', '', 'Oak & ash'],
  ['<meta property="og:title" content="K&amp;uuml;hl &amp;#x1F332; &amp;constructor;">', '', 'Kühl 🌲 &constructor;'],
  ['<title>Vents - The Timber Book</title>', '<h1>The Timber Book</h1><h2>Vents</h2>', 'Vents'],
  ['<title>Timber - Vents and fans</title>', '<h2>Timber</h2><h1>Vents and fans</h1>', 'Vents and fans'],
  ['', '<h1>Only a heading</h1>', 'Only a heading'],
  ['<title>Kiln.Vent</title>', '<p class="caption">Kiln.Vent</p><h2>kiln Vent</h2>', 'Kiln.Vent'],
])('the title of %s %s', async (head, body, title) => {
  expect((await metadataOf(head, body)).title).toBe(title);
});

test('structured data, with references followed', async () => {
  const graph = [
    { '@type': 'WebSite', name: 'Kilnworks' },
    { '@type': 'Person', '@id': '#a', name: 'A. Sawyer' },
    {
      '@type': 'BlogPosting',
      author: [{ '@id': '#a' }, 'B. Cooper'],
      datePublished: '2024-03-05T23:30:00-0800',
      dateModified: '2024-04-01',
      image: { url: '/lead.jpg' },
    },
  ];
  const head = `<title>Oak</title><link rel="canonical" href="/oak"><meta name="description" content="How to dry it"><meta property="og:locale" content="en_GB">${jsonLd({ '@graph': graph })}`;
  expect(await metadataOf(head)).toEqual({
    title: 'Oak',
    url: 'https://www.kilnworks.example/blog/post',
    author: 'A. Sawyer, B. Cooper',
    published: '2024-03-05T23:30:00-08:00',
    modified: '2024-04-01',
    site: 'Kilnworks',
    language: 'en-GB',
    description: 'How to dry it',
    canonicalUrl: 'https://www.kilnworks.example/oak',
    image: 'https://www.kilnworks.example/lead.jpg',
  });
});

test.each([
  '<p>By Ann Sawyer on March 5, 2024</p>',
  '<div class="byline"><div>Ann Sawyer</div><div>Staff writer</div></div><time datetime="2024-03-05">Tuesday</time>',
  '<p><a href="/author/ann">Ann Sawyer</a> · 5. März 2024</p>',
])('the visible byline %s', async (byline) => {
  expect(await metadataOf('', `<h1>Oak</h1>${byline}`)).toMatchObject({
    author: 'Ann Sawyer',
    published: '2024-03-05',
  });
});

test('no value rather than a wrong one', async () => {
  const head =
    '<meta name="author" content="admin"><meta property="article:author" content="https://social.example/x"><meta property="og:image" content="javascript:x()"><script type="application/ld+json">{"author": </script>';
  const metadata = await metadataOf(
    head,
    '<h1>Oak</h1><p class="byline">14 September</p><p>Updated May 2, 2024</p><p>03/04/2024</p>',
  );
  expect(metadata).toEqual({ title: 'Oak', url: expect.any(String), modified: '2024-05-02' });
});

describe('titles of generated sites', () => {
  const sections = ['Introduction', 'Adding heat', 'Taking water out'].map((name) => `<h1>${name}</h1>${prose(name)}`);
  const wiki = (id, content) => [
    `<title>${id} [Timber Wiki]</title>`,
    `<header><h1 class="logo"><a href="/">Timber Wiki</a></h1></header><div id="wiki__aside"><h1>Useful links</h1></div><div class="pageId">${id}</div>${content}`,
  ];

  test.each([
    [
      'a line that is no heading, above sections that are',
      '<title>libkiln 2.1: Drying schedules</title>',
      `<div class="title">Drying schedules<div><a href="/g">Guides</a></div></div>${sections.join('')}`,
      'Drying schedules',
    ],
    [
      'a class',
      '<title>libkiln: kiln::Vent Class Reference</title>',
      '<div class="title">kiln::Vent Class Reference<span>abstract</span></div><h2>Public Member Functions</h2>',
      'kiln::Vent Class Reference',
    ],
    [
      'a head with one title for every page',
      '<title>libkiln - The Drying Library</title>',
      '<div class="headertitle"><div class="title">vent.h File Reference</div></div><h2>Macros</h2>',
      'vent.h File Reference',
    ],
    ['an exported document', '', `<p class="MsoTitle">Kiln minutes</p>${sections[0]}`, 'Kiln minutes'],
    ['a wiki page known by its id', ...wiki('guide:first_load', '<h1>Loading the kiln</h1>'), 'Loading the kiln'],
    ['the same with many top headings', ...wiki('start', sections.join('')), 'Introduction'],
    ['the same with a lower heading', ...wiki('guide:vents', '<h2>Opening the vents</h2>'), 'Opening the vents'],
    ['the same with no heading', ...wiki('guide:vents', ''), 'guide:vents'],
    [
      'one title for a whole manual',
      '<title>Timber docs</title>',
      '<aside><h1><a href="/">Timber</a></h1></aside><article><h1><a href="#/vents?id=a">Opening the vents</a></h1></article>',
      'Opening the vents',
    ],
    [
      'a kicker',
      '<title>Timber prices: Oak doubles in a year | Kilnworks</title>',
      '<h1><span>Timber prices</span> <span>Oak doubles in a year</span></h1>',
      'Timber prices: Oak doubles in a year',
    ],
  ])('%s', async (_, head, body, title) => expect((await metadataOf(head, body)).title).toBe(title));
});

test('a view of a manual is named by its heading, not by the section in the tab', async () => {
  const html = `<title>Fans - Timber</title><aside><a href="#/vents?id=fans">Fans</a></aside><article><h1>Opening the vents</h1>${prose('vent')}<h2>Fans</h2>${prose('fan')}</article>`;
  expect((await clipHtml(html, {}, 'https://docs.example/#/vents?id=fans')).metadata.title).toBe('Opening the vents');
});

test.each([
  '<p>edited Jul 5, 2020 at 10:00</p><p><a href="/users/2/bo">Bo Cooper</a></p><p>asked Feb 4, 2014</p>',
  '<p>Last modified: 2024/03/05 10:00 by Bo Cooper</p>',
  '<p>Modifié par <a href="/user/bo">Bo Cooper</a></p>',
  '<p class="byline">Reviewed by Bo Cooper</p>',
  '<p class="author editor">Bo Cooper</p>',
  '<p class="author">Senior Member</p>',
  '<p class="author-rank">Master Sawyer</p>',
  '<p><a href="/user/ann">AS</a></p>',
])('%s names no author', async (line) => {
  expect((await metadataOf('', `<h1>Oak</h1>${line}`)).author).toBeUndefined();
  const followed = await metadataOf('', `<h1>Oak</h1>${line}<p><a href="/users/1/ann">Ann Sawyer</a></p>`);
  expect(followed.author).toBe('Ann Sawyer');
});

describe('the day of an update', () => {
  const datesOf = async (language, line, head = '') => {
    const html = `<html lang="${language}"><head>${head}</head><h1>Oak</h1>${line}${prose('vent')}`;
    const { published, modified } = (await clipHtml(html)).metadata;
    return { published, modified };
  };

  test.each([
    ['fr', '<p>Mis à jour le 5 mars 2024</p>'],
    ['', '<p>Mis à jour le <time datetime="2024-03-05">5 mars</time></p>'],
    ['fr', '<p>Mis à jour <time datetime="2024-03-05">il y a 3 jours</time></p>'],
    ['es', '<dl><dt>Última actualización</dt><dd class="date">5 de marzo de 2024</dd></dl>'],
    ['ru', '<p>Обновлено 5 марта 2024</p>'],
    ['el', '<p>Τελευταία ενημέρωση: 5 Μαρτίου 2024</p>'],
    ['ja', '<p><time datetime="2024-03-05">2024年3月5日</time> 更新</p>'],
    ['tr', '<p>05.03.2024 tarihinde güncellendi</p>'],
  ])('is known in %s: %s', async (language, line) => {
    expect(await datesOf(language, line)).toEqual({ modified: '2024-03-05' });
  });

  test.each([
    ['sw', '<p>Imesasishwa 5 Machi 2024</p>'],
    ['cy', '<p>Diweddarwyd ddiwethaf: <time datetime="2024-03-05">ddoe</time></p>'],
    ['', '<p>Azken eguneratzea: 2024/03/05</p>'],
  ])('is not the day of publication under a word that is in no list: %s %s', async (language, line) => {
    expect(await datesOf(language, line)).toEqual({});
  });

  test.each([
    ['fr', '<p>Publié le 2 janvier 2023, mis à jour le 5 mars 2024</p>'],
    ['en', '<p>Updated March 5, 2024 (first published January 2, 2023)</p>'],
    ['pl', '<p>poniedziałek, 2 stycznia 2023</p><p>Aktualizacja: 5 marca 2024</p>'],
  ])('is told from the day of publication in %s', async (language, line) => {
    expect(await datesOf(language, line)).toEqual({ published: '2023-01-02', modified: '2024-03-05' });
  });

  test('is not taken from a tag that says only "date"', async () => {
    const dates = await datesOf('fr', '<p>Mis à jour le 5 mars 2024</p>', '<meta name="date" content="2024-03-05">');
    expect(dates).toEqual({ modified: '2024-03-05' });
  });
});

describe('dates', () => {
  test.each([
    ['2025-06-01', '<p>2 January 2023</p>', '2023-01-02'],
    ['2025-06-01', '<p>2 January 2023</p><p>1 June 2025</p>', '2025-06-01'],
    ['2025-06-01', '<p>3 July 2025</p>', '2025-06-01'],
    ['2025-08-01', '<p>2 January 2023</p>', '2025-06-01'],
  ])('a head that was last changed on %s yields only to an earlier day: %s', async (modified, line, published) => {
    const head = jsonLd({ '@type': 'Article', datePublished: '2025-06-01', dateModified: modified });
    expect((await metadataOf(head, `<h1>Drying oak</h1>${line}`)).published).toBe(published);
  });

  test.each([
    ['5th of March, 2024', '2024-03-05'],
    ['Mar. 5, 2024', '2024-03-05'],
    ['05.03.2024', '2024-03-05'],
    ['2024年3月5日', '2024-03-05'],
    ['25/03/2024', '2024-03-25'],
    ['03/05/2024', undefined],
    ['February 30, 2024', undefined],
    ['0001-01-01T00:00:00Z', undefined],
  ])('%s', (text, date) => expect(parseDate(text)).toBe(date));

  test('any day survives being written out in many languages', () => {
    const days = fc.date({ min: new Date('1995-01-01'), max: new Date('2060-01-01'), noInvalidDate: true });
    const property = fc.property(
      days,
      fc.constantFrom(...'en de fr es pl cs fi ru el tr ja ko'.split(' ')),
      (day, locale) => {
        expect(parseDate(day.toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' }), locale)).toBe(
          day.toISOString().slice(0, 10),
        );
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
