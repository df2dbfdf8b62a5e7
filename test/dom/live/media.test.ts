import { expect, test } from 'vitest';
import { SPOKEN, video, videoPage, vtt } from '../../support/captions.ts';
import { linesPdf } from '../../support/pdf-tab.ts';
import { inArticle, pageOf, useLibraryPage } from '../library-page.ts';

const library = useLibraryPage();
const WHOLE = SPOKEN.join(' ');
const others = {
  'https://example.com/en.vtt': { contentType: 'text/vtt', body: vtt(SPOKEN) },
  'https://example.com/plan': { contentType: 'application/pdf', body: linesPdf(['The plan']) },
};

test.each(
  Object.entries({
    'a track that is off': video('<track src="/en.vtt">'),
    'cues that a script added': `${video()}<script>
      const track = document.querySelector('video').addTextTrack('captions', 'English', 'en');
      ${JSON.stringify(SPOKEN)}.forEach((text, at) => track.addCue(new VTTCue(3 * at, 3 * at + 3, text)));
      track.mode = 'disabled';</script>`,
    'an audio element behind controls of its own':
      '<audio src="/talk.mp3"><track src="/en.vtt"></audio><button>Play</button>',
  }),
)('%s is read, and the page is left as it was', async (_, content) => {
  const page = await library.open(videoPage(content), { others });
  const state = `[document.documentElement.outerHTML, ...[...document.querySelector('video, audio').textTracks].map(({ mode }) => mode)]`;
  const before = await page.evaluate(state);
  expect((await library.clipOpenPage()).markdown).toContain(WHOLE);
  expect(await page.evaluate(state)).toEqual(before);
  expect(before.slice(1)).toEqual(['disabled']);
});

test('a panel that draws only the rows on screen is read whole', async () => {
  const panel = `<aside id="panel" style="height:300px;width:340px;overflow:auto"><div style="position:relative;height:12000px"></div></aside><script>
    const draw = () => {
      const first = Math.floor(panel.scrollTop / 40);
      panel.firstChild.innerHTML = Array.from({ length: Math.min(10, 300 - first) }, (_, step) => first + step).map((at) =>
        '<div style="position:absolute;height:40px;top:' + 40 * at + 'px"><span>' + new Date(at * 4000).toISOString().slice(14, 19) + '</span> <span>Sack number ' + at + ' is weighed.</span></div>').join('');
    };
    panel.onscroll = draw;
    draw();</script>`;
  const { markdown, missing } = await library.clip(videoPage(video() + panel));
  expect(markdown.match(/(?<=number )\d+/g).map(Number)).toEqual([...Array(300).keys()]);
  expect(markdown).toContain('number 1 is weighed. Sack number 2');
  expect(missing).toBeUndefined();
});

test('a stream that has loaded only its first cues says so', async () => {
  const { markdown, missing } = await library.clip(
    videoPage(`${video()}<script>
      const player = document.querySelector('video');
      Object.defineProperties(player, { duration: { value: 3600 }, currentSrc: { value: 'blob:stream' } });
      player.addTextTrack('captions').addCue(new VTTCue(0, 3, 'Welcome to the mill.'));</script>`),
  );
  expect(markdown).toContain('Welcome to the mill.');
  expect(missing).toBe('only the captions loaded so far');
});

test('a caption file in a tab becomes paragraphs', async () => {
  await library.open(vtt(SPOKEN), { contentType: 'text/vtt' });
  expect((await library.clipOpenPage()).markdown).toContain(`(0:00) ${WHOLE}`);
});

test.each([
  '<embed src="/plan" type="application/pdf" width="600" height="400">',
  '<object data="/plan.pdf#page=2" width="600" height="400"></object>',
  '<iframe src="/plan" width="600" height="400"></iframe>',
])('an embedded PDF is linked, and named as missing: %s', async (html) => {
  await library.open(pageOf(inArticle(html)), { others });
  const { markdown, missing } = await library.clipOpenPage();
  expect(markdown).toContain('[PDF](https://example.com/plan');
  expect(missing).toBe('an embedded PDF');
});
