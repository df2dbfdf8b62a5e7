import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clip } from '../../../src/library/index.ts';
import { loadPage } from '../../../src/library/node/index.ts';
import { ABOUT, SPOKEN, video, videoPage, vtt } from '../../support/captions.ts';
import { clipHtml, prose } from '../../support/parsed-page.ts';
import { type PageServer, servePages } from '../../support/server.ts';

const WHOLE = SPOKEN.join(' ');
const TRACK = '<track kind="captions" srclang="en" src="/en.vtt">';
let server: PageServer;

beforeAll(async () => {
  const file = (body: string) => ({ body, headers: { 'content-type': 'text/vtt' } });
  server = await servePages({
    '/en.vtt': file(vtt(SPOKEN)),
    '/de.vtt': file(vtt(['Die Mühle mahlte Gerste.'])),
    '/chapters.vtt': file(vtt(['The pond', 'The wheel'], 12)),
  });
});
afterAll(() => server.close());

async function served(html: string, options = {}) {
  server.routes['/page'] = html;
  server.requests.length = 0;
  return clip(await loadPage(server.url('/page')), options);
}

describe('a track', () => {
  test.each(['auto', 'article', 'pruning', 'none'])('follows the description, under %s', async (type) => {
    const { markdown, missing } = await served(videoPage(video(TRACK)), { filters: [{ type }] });
    expect(markdown).toContain(ABOUT);
    expect(markdown.endsWith(`## Transcript\n\n(0:00) ${WHOLE}\n`)).toBe(true);
    expect(missing).toBeUndefined();
  });

  test("in the page's language is the only one fetched, with the chapters", async () => {
    const others =
      '<track default srclang="de" src="de.vtt"><track kind="chapters" src="chapters.vtt"><track kind="metadata" srclang="en" src="x">';
    const { markdown } = await served(videoPage(video(others + TRACK)));
    expect(markdown).toContain(
      `### The pond\n\n(0:00) ${SPOKEN.slice(0, 4).join(' ')}\n\n### The wheel\n\n(0:12) Volunteers`,
    );
    expect(server.requests.toSorted()).toEqual(['/chapters.vtt', '/en.vtt', '/page']);
  });

  test('can be searched', async () => {
    const { markdown } = await served(videoPage(video(TRACK)), {
      filters: [{ type: 'auto' }, { type: 'bm25', query: 'bearing stone' }],
    });
    expect(markdown).toContain(SPOKEN[5]);
    expect(markdown).not.toContain(ABOUT);
  });

  test('is all that a bare player needs', async () => {
    expect((await served(`<!doctype html><video controls>${TRACK}</video>`)).markdown).toContain(WHOLE);
  });

  test('of each of two players has its own heading', async () => {
    const second = '<h2>In German</h2><audio controls src="a.ogg"><track src="de.vtt"></audio>';
    const { markdown } = await served(videoPage(`<h2>In English</h2>${video(TRACK)}${second}`));
    expect(markdown).toMatch(/## Transcript: In English\n\n.*tide mill.*\n\n## Transcript: In German\n\n.*Gerste/);
  });

  test('that fails gives way to another, or is named as missing', async () => {
    const lost = '<track srclang="en" src="lost.vtt">';
    const other = await served(videoPage(video(`${lost}<track label="Deutsch" src="de.vtt">`)));
    expect(other.markdown).toContain('Gerste');
    expect(other.problems[0]?.message).toMatch(/"Deutsch" were used.*404/);
    const none = await served(videoPage(video(lost)));
    expect([none.missing, none.problems[0]?.message]).toEqual(['no transcript', expect.stringContaining('404')]);
  });

  test("takes the place of the player's own clock, caption and copy of it", async () => {
    const copy = SPOKEN.map((text, at) => `<span data-start="${at}">${text}</span> `).join('');
    const player = `<div class="player"><video controls>${TRACK}</video><div>${SPOKEN[1]}</div><div>0:04 / 0:18</div></div>`;
    const { markdown } = await served(videoPage(`${player}<div class="transcript"><div>${copy}</div></div>`), {
      filters: [{ type: 'none' }],
    });
    expect(markdown).toMatch(/shop\)\n\n\[Privacy notice\S+\n\n## Transcript\n\n\(0:00\) The tide/);
  });

  test('that the page prints already is not added', async () => {
    const { markdown } = await served(videoPage(`${video(TRACK)}<p>${WHOLE}</p>`));
    expect(markdown.split(SPOKEN[0]!)).toHaveLength(2);
  });

  test.each(
    Object.entries({
      'a clip in an article':
        ['kiln', 'saw', 'plane'].map(prose).join('') + video(TRACK) + ['glue', 'oil', 'wax'].map(prose).join(''),
      'a sound that a script plays': `<audio src="ping.mp3"></audio>${prose('kiln')}`,
      'a shop with previews': `<video></video>${prose('kiln')}`,
      'a hidden player': `<div hidden>${video(TRACK)}</div>${prose('kiln')}`,
      'a backdrop': `<video autoplay muted loop src="sea.webm"></video>${prose('kiln')}`,
    }),
  )('is not looked for in %s', async (_, content) => {
    const { markdown, problems } = await served(videoPage(content));
    expect([markdown.includes('Transcript'), problems, server.requests]).toEqual([false, [], ['/page']]);
  });

  test('beside a saved page is read, but no file elsewhere', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-'));
    mkdirSync(join(folder, 'saved'));
    for (const path of ['saved/a talk.vtt', 'private.vtt']) writeFileSync(join(folder, path), vtt(SPOKEN));
    const saved = async (src: string) => {
      writeFileSync(join(folder, 'saved/page.html'), videoPage(video(`<track src="${src}">`)));
      return clip(await loadPage(join(folder, 'saved/page.html')));
    };
    expect((await saved('a talk.vtt')).markdown).toContain(WHOLE);
    expect((await saved('../private.vtt')).missing).toBe('no transcript');
    expect((await clip(await loadPage(join(folder, 'saved/a talk.vtt')))).markdown).toBe(
      `# a talk\n\n(0:00) ${WHOLE}\n`,
    );
    rmSync(folder, { recursive: true });
  });
});

describe('a panel', () => {
  const rows = (row: (time: string, text: string, at: number) => string) =>
    SPOKEN.map((text, at) => row(`0:${String(3 * at).padStart(2, '0')}`, text, at)).join('');

  test.each(
    Object.entries({
      'boxes with no names': `<div>${rows((time, text) => `<div><div>${time}</div><div>${text}</div></div>`)}</div>`,
      'buttons in a side bar': `<aside><h2>Transcript</h2>${rows((time, text) => `<button style="display:block"><span>${time}</span><span>${text}</span></button>`)}</aside>`,
      'a list of links': `<ol class="transcript">${rows((time, text) => `<li><a href="?t=${time}">[${time}] ${text}</a></li>`)}</ol>`,
      'a table': `<table><tr><th>Time<th>Text${rows((time, text) => `<tr><td>${time}<td>${text}`)}</table>`,
      'terms, folded away': `<details><summary>Show transcript</summary><dl>${rows((time, text) => `<dt>00:0${time}<dd>${text}`)}</dl></details>`,
      'lines of one paragraph': `<h2>Transcript</h2><p>${rows((time, text) => `${time} ${text}<br>`)}</p>`,
      'times after the words': `<div class="transcript">${rows((time, text) => `<div><p>${text}</p><p>${time}</p></div>`)}</div>`,
    }),
  )('of %s becomes a paragraph', async (_, panel) => {
    for (const tracks of ['', TRACK]) {
      const { markdown, missing } = await served(videoPage(video(tracks) + panel));
      expect(markdown).toContain(`${ABOUT}\n\n## Transcript\n\n(0:00) ${WHOLE}\n`);
      expect(markdown.split(SPOKEN[4]!)).toHaveLength(2);
      expect(missing).toBeUndefined();
    }
  });

  test('with no times is joined too', async () => {
    const { markdown } = await clipHtml(
      videoPage(`${video()}<div aria-label="Transcript">${rows((_, text) => `<p>${text}</p>`)}</div>`),
    );
    expect(markdown).toContain(`## Transcript\n\n${WHOLE}\n`);
  });

  test.each(
    Object.entries({
      'before the time': (time, name, text) => `<div><div>${name}</div><div>${time}</div><p>${text}</p></div>`,
      'after the time': (time, name, text) => `<div><div>${time}</div><div>${name}</div><p>${text}</p></div>`,
      'on the line of the time': (time, name, text) =>
        `<div><div><span>${name}</span> <span>${time}</span></div><p>${text}</p></div>`,
      'in a span': (time, name, text) => `<p><span>${time}</span><span>${name}</span><span>${text}</span></p>`,
      'first in the line': (time, name, text) => `<p>${name} ${time} ${text}</p>`,
      'in bold': (time, name, text) => `<p>${time} <b>${name}</b> ${text}</p>`,
    }),
  )('keeps its chapters, and its speakers %s', async (_, row) => {
    const panel = rows(
      (time, text, at) => (at % 4 === 0 ? `<h3>Part ${at}</h3>` : '') + row(time, at < 2 ? 'Ada' : 'Tom Reed', text),
    );
    const { markdown } = await clipHtml(videoPage(`${video()}<section>${panel}</section>`));
    expect(markdown).toContain(
      `### Part 0\n\n(0:00) **Ada:** ${SPOKEN[0]} ${SPOKEN[1]}\n\n**Tom Reed:** ${SPOKEN[2]} ${SPOKEN[3]}\n\n### Part 4\n\n(0:12) **Tom Reed:** Vol`,
    );
  });

  test('loses no row to a time that is spoken, or to times that start again', async () => {
    const timed = rows(
      (time, text, at) => `<div>${time}</div><div>${at === 3 ? '10:30 is high water, ' : ''}${text}</div>`,
    );
    const once = await clipHtml(videoPage(`${video()}<aside class="transcript">${timed}</aside>`));
    expect(once.markdown).toContain(WHOLE.replace('behind', '10:30 is high water, behind'));
    const twice = await clipHtml(
      videoPage(`${video()}<aside class="transcript">${timed}${timed.replaceAll('oak', 'elm')}</aside>`),
    );
    expect(twice.markdown).toMatch(/tarred oak.*tarred elm/s);
  });

  test('of buttons may come before its player', async () => {
    const panel = rows((time, text) => `<button><span>${time}</span> <span>${text}</span></button>`);
    expect((await clipHtml(videoPage(`<div>${panel}</div>${video()}`))).markdown).toContain(`(0:00) ${WHOLE}`);
  });

  test('of paragraphs is kept as it is, wherever it stands', async () => {
    const panel = `<aside class="transcript"><p>${WHOLE}</p><p>See <a href="/plans">the plans</a>.</p></aside>`;
    const { markdown, missing } = await served(videoPage(video(TRACK)).replace('</main>', `</main>${panel}`));
    expect(markdown).toContain(`${WHOLE}\n\nSee [the plans](`);
    expect([markdown.split(WHOLE).length, missing]).toEqual([2, undefined]);
  });

  test('a list of chapters is no transcript, but divides one', async () => {
    const list = '<ul><li>0:00 The pond<li>0:12 The wheel<li>9:30 Thanks</ul>';
    expect((await served(videoPage(video() + list))).missing).toBe('no transcript');
    expect((await served(videoPage(video(TRACK) + list))).markdown).toContain('### The wheel\n\n(0:12) Volunteers');
  });
});

test.each([
  [video(), /no captions or transcript/],
  [`<audio controls src="/talk.mp3"></audio><p>${ABOUT}</p>`, /no transcript of its recording/],
  [`${video()}<button>Show transcript</button>`, /Open the page's transcript panel first/],
  [`${video()}<p class="transcript" hidden>${SPOKEN.map((text) => `0:00 ${text}`)}</p>`, /transcript panel first/],
  [`${video()}<p><a href="/talk/text">Read the transcript</a></p>`, /another address: https:.*\/talk\/text/],
  ['<iframe src="https://films.example/embed/7" allowfullscreen></iframe>', /belongs to films\.example/],
  [video(TRACK), /Nothing is downloaded/],
])('a page without its transcript says why: %#', async (content, cause) => {
  const { missing, problems } = await clipHtml(videoPage(content));
  expect([missing, problems[0]?.message]).toEqual(['no transcript', expect.stringMatching(cause)]);
});
