import { expect, test } from 'vitest';
import { clipHtml } from '../../support/parsed-page.ts';
import { pageOf } from '../filters/auto/decide.ts';

const NAMES = ['hazel', 'Jon Ash', 'mead77'];
const RANKS = ['Member', 'Moderator', 'Member'];
const body = (index) =>
  `<div class="text"><p>Post ${index} says that the hive felt light this morning, and asks what to feed the bees in January.</p></div>`;
const profile = (name) => `<a href="/users/${name.replace(' ', '-')}">${name}</a>`;
const card = (action, name) =>
  `<div class="card"><div class="when">${action} 4 Jan</div><div><img src="/face.png" alt=""></div><div class="who">${profile(name)}</div></div>`;
const thread = (post) =>
  `<h1>Light hive</h1>${NAMES.map((name, index) => `<div class="entry">${post(name, index)}</div>`).join('')}`;

async function authorsOf(html) {
  const { thread, blocks } = await pageOf(html);
  return thread?.posts.map(({ author }) => blocks[author]?.text);
}

test.each([
  [
    'an editor named first',
    (name, index) => `${body(index)}${index === 1 ? '' : card('edited', 'tidy')}${card('answered', name)}`,
  ],
  ['an editor named last', (name, index) => `${body(index)}${card('answered', name)}${card('edited', 'tidy')}`],
  [
    'an editor, in an unknown language',
    (name, index) => `${body(index)}${card('muokattu', 'tidy')}${card('vastattu', name)}`,
  ],
  [
    'a marked rank',
    (name, index) => `<dl><dt>${name}</dt><dd class="usertitle">${RANKS[index]}</dd></dl>${body(index)}`,
  ],
  [
    'an unmarked rank above the name',
    (name, index) => `<div class="a">${RANKS[index]}</div><div class="b">${name}</div>${body(index)}`,
  ],
  [
    'initials',
    (name, index) =>
      `<div class="face"><a href="/users/${index}">${name.slice(0, 2).toUpperCase()}</a></div><div>${profile(name)}</div>${body(index)}`,
  ],
  [
    'a count of posts',
    (name, index) =>
      `<div class="b">${profile(name)}</div><div><a href="/users/${index}/all">${index + 2}.8k posts</a></div>${body(index)}`,
  ],
])('a post is credited to its author, despite %s', async (_, post) => {
  expect(await authorsOf(thread(post))).toEqual(NAMES);
});

test('a post whose author is gone has none', async () => {
  const post = (name, index) =>
    `<div class="a">${RANKS[index]}</div>${index === 1 ? '' : `<div class="b">${profile(name)}</div>`}${body(index)}`;
  expect(await authorsOf(thread(post))).toEqual(['hazel', undefined, 'mead77']);
});

test('sections under dates are no posts', async () => {
  expect(
    await authorsOf(thread((_, index) => `<div class="a">${index + 3} January 2024</div>${body(index)}`)),
  ).toBeUndefined();
});

test("a copy names each post's author, and not its editor", async () => {
  const { markdown } = await clipHtml(
    thread((name, index) => `${body(index)}${card('edited', 'tidy')}${card('answered', name)}`),
  );
  expect(markdown).toMatch(/Post 0.*hazel.*Post 1.*Jon Ash.*Post 2.*mead77/s);
  expect(markdown).not.toContain('tidy');
});
