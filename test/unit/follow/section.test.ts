import { expect, test } from 'vitest';
import { acts } from '../../../src/follow/acting.ts';
import { contentsOf, folderOf, isUnder, linkedPages } from '../../../src/follow/section.ts';
import { parseHtml } from '../../../src/library/node/index.ts';

const SITE = 'https://post.example';
const actsAs = (path, text = 'Go', more = '') =>
  acts(SITE + path, parseHtml(`<a ${more}>${text}</a>`).querySelector('a')!);

test.each([
  ['/logout'],
  ['/docs/sign-out.html'],
  ['/users/sign_out'],
  ['/wiki/Special:UserLogout'],
  ['/docs/7/delete'],
  ['/docs/delete/7'],
  ['/docs/delete-account'],
  ['/deleteItem.php'],
  ['/ucp.php?mode=logout'],
  ['/w?action=edit'],
  ['/p?delete=7'],
  ['/p?_wpnonce=ab12'],
  ['/p?add-to-cart=3'],
  ['/#/logout'],
  ['/abmelden'],
  ['/d%C3%A9connexion'],
  ['/x', 'Sign out'],
  ['/x', 'Log out (ada)'],
  ['/x', 'Delete this page'],
  ['/x', '退出登录'],
  ['/x', 'Удалить'],
  ['/x', 'Cerrar sesión'],
  ['/x.html', 'Log out'],
  ['/x', '', 'aria-label="Delete"'],
  ['/x', 'Go', 'data-method="post"'],
  ['/x', 'Go', `onclick="return confirm('Sure?')"`],
])('%s %s acts', (...link) => expect(actsAs(...(link as [string]))).toBe(true));

test.each([
  ['/docs/sql-delete.html', 'DELETE'],
  ['/docs/deleting-files', 'Deleting files'],
  ['/docs/delete-a-branch', 'Delete a branch'],
  ['/docs/logging', 'Logging output'],
  ['/docs/catalog-outline'],
  ['/docs/cancellation'],
  ['/docs/following'],
  ['/list?pageToken=abc'],
  ['/w?title=Voters'],
  ['/t?action=display&page=2'],
  ['/x', 'Go', 'data-method="get"'],
])('%s %s only leads somewhere', (...link) => expect(actsAs(...(link as [string]))).toBe(false));

const MANUAL = `<div class="related" role="navigation"><a href="c.html" accesskey="N">next</a> <a href="index.html">Index</a></div>
  <div class="sidebar"><ul><li><a href="a.html">One</a><li><a class="current" href="#">Two</a><ul><li><a href="#part">Part</a></ul>
  <li hidden><a href="c.html#top">Three</a><li><a href="c.html?utm_source=x">Again</a><li><a href="logout">Leave</a>
  <li><a href="all.zip">Download</a><li><a href="https://other.example/docs/d.html">Other</a></ul></div>
  <main><p>See <a href="aside.html">an aside</a> too.</p><ul><li>First of all, read <a href="also.html">this</a>.</ul></main>`;

test('the contents are what the navigation lists, in its order, with the page itself in its place', () => {
  const { pages, acting } = contentsOf(parseHtml(MANUAL), `${SITE}/docs/b.html`);
  expect(pages.map(({ url, title }) => `${title} ${url.slice(SITE.length)}`)).toEqual([
    'One /docs/a.html',
    'Two /docs/b.html',
    'Three /docs/c.html',
    'Index /docs/index.html',
  ]);
  expect(acting.map(({ title }) => title)).toEqual(['Leave']);
});

test('a crawl is given the links in sentences too', () => {
  const names = linkedPages(parseHtml(MANUAL), `${SITE}/docs/b.html`).map(({ url }) => url.split('/').at(-1));
  expect(names).toEqual(['c.html', 'index.html', 'a.html', 'aside.html', 'also.html']);
});

test("an app's routes are pages", () => {
  const html = '<nav><a href="#/">Home</a><a href="#/guide">Guide</a><a href="#/guide?id=install">Install</a></nav>';
  expect(contentsOf(parseHtml(html), `${SITE}/#/guide`).pages.map(({ title }) => title)).toEqual(['Home', 'Guide']);
});

test('a section is a folder, and not all that starts with its name', () => {
  expect(folderOf(`${SITE}/docs`, [`${SITE}/docs/a`])).toBe(`${SITE}/docs/`);
  expect(folderOf(`${SITE}/docs/a?x=1`, [`${SITE}/docs/b`])).toBe(`${SITE}/docs/`);
  expect(['/docs', '/docs/a', '/docs-old/a'].map((path) => isUnder(SITE + path, `${SITE}/docs/`))).toEqual([
    true,
    true,
    false,
  ]);
});
