import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { SPOKEN, video, videoPage, vtt } from '../support/captions.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { type PageServer, servePages } from '../support/server.ts';

const WHOLE = `## Transcript\n\n(0:00) ${SPOKEN.join(' ')}`;

describe.each(browserNames)('captions in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  beforeAll(async () => {
    server = await servePages({ '/en.vtt': { body: vtt(SPOKEN), headers: { 'content-type': 'text/vtt' } } });
    winnow = await launchExtension(name);
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  function open(content: string, policy = '') {
    const headers = { 'content-security-policy': policy, 'cache-control': 'no-store' };
    server.routes['/talk'] = { body: videoPage(content), headers };
    return winnow.open(server.url('/talk'));
  }

  test.each(
    Object.entries({
      'a track that is off': video('<track srclang="en" src="/en.vtt">'),
      'cues that a script added': `${video()}<script>
        const track = document.querySelector('video').addTextTrack('captions');
        ${JSON.stringify(SPOKEN)}.forEach((text, at) => track.addCue(new VTTCue(3 * at, 3 * at + 3, text)));
        track.mode = 'disabled';</script>`,
      'a track that only a player like Video.js holds': `<div class="video-js">${video()}</div><script>
        document.querySelector('.video-js').player = { textTracks: () => [{ kind: 'captions', src: '/en.vtt' }] };</script>`,
    }),
  )('%s is copied, and no track is left on', async (_, content) => {
    const page = await open(content);
    expect(await winnow.copyPage(page)).toContain(WHOLE);
    expect(await winnow.nextToast(page)).toMatch(/^Copied/);
    const modes = await page.evaluate(`[...document.querySelector('video').textTracks].map(({ mode }) => mode).join()`);
    expect(modes).toMatch(/^(disabled)?$/);
  });

  test('a track is read where only players may fetch', async () => {
    const page = await open(video('<track src="/en.vtt">'), "default-src 'none'; media-src 'self'");
    expect(await winnow.copyPage(page)).toContain(WHOLE);
  });

  test('the headline asks for a closed panel, which is read once it is open', async () => {
    const rows = SPOKEN.map(
      (text, at) => `<button><time>0:${String(3 * at).padStart(2, '0')}</time> <span>${text}</span></button>`,
    );
    const page = await open(`${video()}<button id="show">Show transcript</button><aside></aside><script>
      show.onclick = () => (document.querySelector('aside').innerHTML = '${rows.join('')}');</script>`);
    await winnow.copyPage(page);
    expect(await winnow.nextToast(page)).toMatch(/^Partial copy: no transcript.*transcript panel first/s);
    await page.click('#show');
    expect(await winnow.copyPage(page)).toContain(WHOLE);
  });
});
