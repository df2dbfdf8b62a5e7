import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { parseArguments } from '../../../src/cli/arguments.ts';
import { bySemanticSimilarity, clip, digest, judgePage } from '../../../src/library/index.ts';
import { parseHtml } from '../../../src/library/node/index.ts';
import { cacheFolder } from '../../../src/library/node/local-model.ts';
import { FOUNDER, PRICE, realModel, SHIPPING, shopPage } from '../../support/local-model.ts';
import { type PageServer, servePages } from '../../support/server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'winnow-local-'));
const FAILED = 'Search by meaning failed, so these are word matches.';
let model: Awaited<ReturnType<typeof realModel>>;
let hub: PageServer;

beforeAll(async () => {
  model = await realModel();
  hub = await servePages();
}, 300_000);
afterEach(() => vi.unstubAllEnvs());
afterAll(async () => {
  await hub.close();
  rmSync(scratch, { recursive: true });
});

function search(query, provider = {}, html = shopPage(), signal = undefined) {
  const semantic = { type: 'semantic', query, provider: { kind: 'local', ...provider } } as const;
  return clip(parseHtml(html), { filters: [{ type: 'auto' }, semantic], signal });
}

describe('the local model', { timeout: 60_000 }, () => {
  test.each([
    ['how much does it cost', PRICE, FOUNDER],
    ['who started the company', FOUNDER, PRICE],
  ])('finds what answers "%s" in other words', async (query, answer, other) => {
    const { text, problems } = await search(query);
    expect(text).toContain(answer);
    expect(text).not.toContain(other);
    expect(problems).toEqual([]);
  });

  test('in a paper, ranks the passage with the facts over those that only speak of them', async () => {
    const facts = 'We train on the Europarl corpus, which has 2 million sentences, and test on Newstest 2014.';
    const html = `<html lang="en"><article><h1>Faster translation</h1>
      <h2>Abstract</h2><p>We present a faster translation model, and evaluate it on two datasets.</p>
      <h2>Introduction</h2><p>Translation is slow, and large datasets make it slower.</p>
      <h2>Method</h2><p>The decoder writes all the words of a sentence at once.</p>
      <h2>Experiments</h2><p>${facts}</p>
      <h2>Conclusion</h2><p>The model is fast on all the datasets that were used.</p></article>`;
    const { blocks } = await search('which corpora do they train on', {}, html);
    expect(blocks.find(({ score }) => score === 1)?.text).toBe(facts);
  });

  test('keeps every block that holds a keyword, and only those that hold a quotation', async () => {
    const html = shopPage('<p>No warehouse tours.</p>');
    expect((await search('warehouse', {}, html)).text).toMatch(/our warehouse.*No warehouse/s);
    expect((await search('cost of "business days"')).text).not.toContain(PRICE);
  });

  test('finds nothing for a question on another subject, and says when matches are weak', async () => {
    expect((await search('why do volcanoes erupt')).markdown).toBe('');
    const { problems } = await search('which volcano erupted near the brother of Pliny');
    expect(problems.map(({ code }) => code)).toEqual(['weak-match']);
  });

  test('leaves another language to the words, without loading the model', async () => {
    const html = '<html lang="de"><p>Der Versand dauert drei Tage.</p><p>Die Kiste enthält sechs Tüten.</p>';
    const { text, problems } = await search('Versand', { folder: join(scratch, 'none') }, html);
    expect(text).toContain('Der Versand');
    expect(problems.map(({ code }) => code)).toEqual(['words-only']);
  });

  test('ranks across pages, and filters whole pages', async () => {
    const other = '<html lang="en"><title>Owls</title><p>Owls hunt at night, and can turn their heads far round.</p>';
    const clips = await Promise.all([other, shopPage()].map((html) => clip(parseHtml(html))));
    const { parts, markdown } = await digest(clips, { query: 'how much does it cost', provider: { kind: 'local' } });
    expect(parts.map(({ leftOut }) => leftOut)).toEqual(['no-match', undefined]);
    expect(markdown).toContain('students pay half');
    const filter = bySemanticSimilarity('how much does it cost', { kind: 'local' });
    const verdicts = await Promise.all(clips.map((each) => judgePage(each, filter)));
    expect(verdicts.map(({ keep }) => keep)).toEqual([false, true]);
  });

  test('a long page can be cancelled', async () => {
    const long = shopPage(Array.from({ length: 3000 }, (_, at) => `<p>Week ${at}. ${SHIPPING}</p>`).join(''));
    await expect(search('delivery time', {}, long, AbortSignal.timeout(500))).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });

  test('--provider local makes --query search by meaning', () => {
    const { filters } = parseArguments(['-q', 'cost', '--provider', 'local', '--model', 'here']);
    expect(filters.at(-1)).toMatchObject({ type: 'semantic', provider: { kind: 'local', folder: 'here' } });
  });
});

describe('the model’s files', { timeout: 60_000 }, () => {
  function emptyCache(weights = model.routes[model.weightsPath]) {
    vi.stubEnv('XDG_CACHE_HOME', mkdtempSync(join(scratch, 'cache-')));
    Object.assign(hub.routes, model.routes, { [model.weightsPath]: weights });
    hub.requests.length = 0;
  }

  test('are downloaded once, with progress, and then work from their folder', async () => {
    emptyCache();
    const onDownload = vi.fn();
    expect((await search('how much does it cost', { baseUrl: hub.url(''), onDownload })).text).toContain(PRICE);
    expect(onDownload.mock.lastCall).toEqual([18_264_376, 18_264_376]);
    await search('who started the company', { baseUrl: hub.url('') });
    expect(hub.requests).toHaveLength(2);
    expect(readFileSync(join(cacheFolder(), 'model.safetensors'))).toHaveLength(17_552_980);
  });

  test.each([
    ['download-failed', { status: 503, body: '' }],
    ['download-failed', (_, response) => response.destroy()],
    ['model-corrupt', { body: '<p>Sign in to the hotel network</p>' }],
    ['model-corrupt', { body: new Uint8Array(18_000_000) }],
  ])('%s leaves word search working, and nothing on disk', async (code, weights) => {
    emptyCache(weights);
    const { text, problems } = await search('warehouse', { baseUrl: hub.url('') });
    expect(text).toContain(SHIPPING);
    expect(problems).toMatchObject([{ code, failure: FAILED }]);
    expect(existsSync(cacheFolder())).toBe(false);
  });

  test('a folder with a changed byte is refused and left alone, and works once mended', async () => {
    const folder = join(scratch, 'own');
    cpSync(model.folder, folder, { recursive: true });
    const weights = Buffer.from(model.files['model.safetensors']);
    weights[9_000_000] ^= 1;
    writeFileSync(join(folder, 'model.safetensors'), weights);
    expect((await search('warehouse', { folder })).problems).toMatchObject([
      { code: 'model-corrupt', failure: FAILED },
    ]);
    cpSync(model.folder, folder, { recursive: true });
    expect((await search('how much does it cost', { folder })).text).toContain(PRICE);
  });
});
