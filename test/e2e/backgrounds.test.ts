import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { browserNames, launchExtension } from '../support/extension.ts';
import { servePages } from '../support/server.ts';

const picture = (cache: string) => ({
  body: readFileSync('public/icons/128.png'),
  headers: { 'content-type': 'image/png', 'cache-control': cache },
});

test.each(browserNames)('%s copies white text over a picture that came, and not over one that failed', async (name) => {
  const server = await servePages({
    '/cached.png': picture('max-age=600'),
    '/unstored.png': picture('no-store'),
    '/page.png': '<p>No picture',
    '/cut.png': (request) => request.destroy(),
  });
  const winnow = await launchExtension(name);
  onTestFinished(async () => void (await Promise.all([winnow.close(), server.close()])));
  const onBothSites = (path: string) => [server.url(path), server.plainUrl(path)].map((url) => `url(${url})`);
  const shown = [
    ...['/cached.png', '/unstored.png'].flatMap(onBothSites),
    'url(/gone.png), linear-gradient(#000, #333)',
    'url(/cut.png) center / cover',
  ];
  const hidden = [...['/gone.png', '/page.png', '/cut.png'].flatMap(onBothSites), 'url(/gone.png) center / cover'];
  const paragraphs = [...shown, ...hidden].map(
    (background, index) => `<p style="color:#fff;background:${background}">Line ${index} of the white text</p>`,
  );
  server.routes['/'] = `<!doctype html><title>Night</title><h1>Night</h1>${paragraphs.join('')}`;
  await winnow.setSettings('general', { filters: [{ type: 'none' }] });
  const page = await winnow.open(server.url('/'));
  const requests = server.requests.length;
  expect((await winnow.copyPage(page)).match(/(?<=Line )\d+/g)?.map(Number)).toEqual([...shown.keys()]);
  await winnow.nextToast(page);
  expect(server.requests.slice(requests)).toEqual([]);
});
