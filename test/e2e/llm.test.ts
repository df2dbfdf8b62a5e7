import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { API_KEY, type Fault, type ModelServer, shownBlocks, startModelServer } from '../stand-ins/model-server.ts';
import { CHAT_MODEL, EMBEDDING_MODEL } from '../stand-ins/model-services.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { linesPdf } from '../support/pdf-tab.ts';
import { type PageServer, servePages } from '../support/server.ts';

const STEP = 'Knead the dough for ten minutes, until it springs back when you press it with a finger.';
const SALES = 'Our special offer ends on Friday, so order the deluxe mixer today and save a third of the price.';
const ASIDE = 'My grandmother lived by the sea, and she told long stories about the winters of her childhood.';
const CODE = 'oven.heat(220)\n    wait(minutes=35)';
const TUTORIAL = `<!doctype html><html lang="en"><title>Bread at home</title>
  <nav><a href="/">Home</a> <a href="/shop">Kitchen shop</a> <a href="/about">About us</a></nav>
  <main><article><h1>Bread at home</h1><p>${STEP}</p><p>${SALES}</p><p>${ASIDE}</p>
  <h2>Baking</h2><p>Bake the loaf until it sounds hollow, and let it cool on a rack before you cut it.</p>
  <p>Members get a special offer on our oven gloves, which you will want for this next part.</p>
  <pre><code>${CODE}</code></pre></article></main>`;
const steps = Array.from({ length: 12 }, (_, at) => `<p>Step ${at}. ${STEP}</p><p>Week ${at}. ${SALES}</p>`);
const LONG = `<!doctype html><html lang="en"><title>Long</title><main><article><h1>Long</h1>${steps.join('')}</article></main>`;
const MINE = 'something the user copied';

const textOf = (page: Page, selector = 'body') => page.$eval(selector, (element) => element.textContent);

async function click(page: Page, selector: string) {
  await (await page.waitForSelector(`${selector}:enabled`))!.click();
}

async function fill(page: Page, name: string, text: string) {
  const field = (await page.waitForSelector(`[name="${name}"]`))!;
  await field.evaluate((input: any, value) => {
    input.value = value;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }, text);
}

describe.each(browserNames)('models in %s', (name) => {
  let winnow: Extension;
  let pages: PageServer;
  let options: Page;
  let openai: ModelServer;
  let anthropic: ModelServer;
  let ollama: ModelServer;
  let opened: Page[] = [];
  let asked = 0;

  beforeAll(async () => {
    pages = await servePages({ '/tutorial': TUTORIAL, '/long': LONG });
    openai = await startModelServer('openai');
    anthropic = await startModelServer('anthropic');
    ollama = await startModelServer('ollama');
    winnow = await launchExtension(name, { grant: { origins: ['http://127.0.0.1/*'] } });
    options = await winnow.openPage('options', '#models');
  });
  afterEach(async () => {
    for (const page of opened.reverse()) await page.close().catch(() => undefined);
    opened = [];
    for (const server of [openai, anthropic, ollama]) server.reset();
  });
  afterAll(() => Promise.all([winnow, pages, openai, anthropic, ollama].map((part) => part?.close())));

  async function fillIn(role: string, server: ModelServer, key = server.provider.apiKey ?? '') {
    await options.bringToFront();
    await options.waitForSelector(`[name="${role}-service"]`);
    await options.select(`[name="${role}-service"]`, server.provider.preset!);
    await fill(options, `${role}-baseUrl`, server.provider.baseUrl!);
    await fill(options, `${role}-key`, key);
    await fill(options, `${role}-model`, role === 'chat' ? CHAT_MODEL : EMBEDDING_MODEL);
    // The form must never be sent with a preset's own address.
    expect(await options.$eval(`[name="${role}-baseUrl"]`, (input: any) => input.value)).toContain(server.url);
  }

  async function submit(role: string, button: 'test' | 'list') {
    const old = await options.$(`#${role}-form .notice`);
    await click(options, `#${role}-${button}`);
    if (old) await expect.poll(() => old.evaluate(({ isConnected }) => isConnected)).toBe(false);
    await options.waitForSelector(`#${role}-form .notice`);
    return textOf(options, `#${role}-form .notice`);
  }

  async function setUp(role: string, server: ModelServer, key?: string) {
    await fillIn(role, server, key);
    const outcome = await submit(role, 'test');
    server.received.length = 0;
    return outcome;
  }

  function adjust(change: object) {
    return winnow.evaluate(async (patch) => {
      const stored: any = (await chrome.storage.local.get('settings.models'))['settings.models'];
      await chrome.storage.local.set({ 'settings.models': { ...stored, value: { ...stored.value, ...patch } } });
    }, change);
  }

  async function popupOf(page: Page) {
    const popup = await winnow.openPopup(page);
    opened.push(popup);
    await popup.waitForSelector('#preview');
    return popup;
  }

  async function open(path = '/tutorial') {
    const page = await winnow.open(pages.plainUrl(path));
    opened.push(page);
    await winnow.setClipboard(MINE);
    return { page, popup: await popupOf(page) };
  }

  /** Each instruction is a new one unless given, so that the cache cannot answer. */
  async function ask(popup: Page, text = `Drop the sales talk (${++asked})`) {
    if (!(await popup.$('#send-to-model'))) await click(popup, '#ask-model');
    await fill(popup, 'model-text', text);
    await click(popup, '#send-to-model');
  }

  /** Holds the model's replies back until the returned function is called. */
  function holdReplies(server: ModelServer) {
    let release!: () => void;
    const gate = new Promise<undefined>((resolve) => {
      release = () => resolve(undefined);
    });
    server.behaviour.fault = () => gate;
    return release;
  }

  const clipboard = async () => (await winnow.clipboard()).text;
  const requestArrives = (server: ModelServer) => expect.poll(() => server.chats().length).toBeGreaterThan(0);
  const pressToastButton = async (page: Page) => (await (await winnow.overlay(page, 'toast'))!.$('.action'))!.click();

  test('is off until it is set up', async () => {
    const { popup } = await open();
    await click(popup, '#ask-model');
    await popup.waitForSelector('#set-up-model');
    expect(await popup.$('#send-to-model')).toBeNull();
  });

  test('the options page lists models, and its test explains Ollama’s 403', async () => {
    ollama.behaviour.refusesExtensions = true;
    expect(await setUp('chat', ollama)).toContain('OLLAMA_ORIGINS=chrome-extension://*,moz-extension://*');
    ollama.reset();
    expect(await submit('chat', 'list')).toContain('Found 2 models');
    expect(await options.$$eval('#chat-form datalist option', (all) => all.map(({ value }) => value))).toContain(
      CHAT_MODEL,
    );
    expect(await submit('chat', 'test')).toContain('it works');
    await expectAccessible(options);
  });

  test('a test can be cancelled, and what was typed outlasts a look at another service', async () => {
    holdReplies(openai);
    await fillIn('chat', openai);
    await options.select('[name="chat-service"]', 'gemini');
    await options.select('[name="chat-service"]', 'openai');
    await expect.poll(() => textOf(options, '#chat-form')).toContain('Not saved yet');
    expect(await options.$eval('[name="chat-baseUrl"]', (input: any) => input.value)).toContain(openai.url);
    await click(options, '#chat-test');
    await requestArrives(openai);
    await click(options, '#chat-cancel');
    await expect.poll(() => openai.chats()[0]!.abandoned).toBe(true);
    await expect.poll(() => textOf(options, '#chat-form')).toContain('the test was cancelled');
  });

  test('numbers are read as people type them, and an instruction outlasts the popup', async () => {
    await fill(options, 'chunk-tokens', '8k tokens');
    await fill(options, 'timeout', '90 s');
    await expect
      .poll(() => winnow.evaluate(() => chrome.storage.local.get('settings.models')))
      .toMatchObject({ 'settings.models': { value: { chunkTokens: 8000, timeoutSeconds: 90 } } });
    await adjust({ chunkTokens: 4096, timeoutSeconds: null });
    const { page, popup } = await open();
    await click(popup, '#ask-model');
    await fill(popup, 'model-text', 'Half a thou');
    await popup.close();
    const again = await popupOf(page);
    await click(again, '#ask-model');
    await expect.poll(() => again.$eval('[name="model-text"]', (field: any) => field.value)).toBe('Half a thou');
  });

  test.each(['ollama', 'anthropic', 'openai'] as const)(
    '%s filters a page from the popup to the clipboard',
    async (preset) => {
      const server = { ollama, anthropic, openai }[preset];
      expect(await setUp('chat', server)).toContain('it works');
      const { popup } = await open();
      await click(popup, '#ask-model');
      await (await popup.waitForSelector('[name="model-text"]'))!.type('No sales');
      expect(await textOf(popup, '#model-destination')).toContain(new URL(server.url).host);
      if (preset === 'ollama') await expectAccessible(popup);
      expect(server.received).toEqual([]);

      const copied = await winnow.copied(() => popup.keyboard.press('Enter'));
      for (const kept of [STEP, ASIDE, CODE]) expect(copied).toContain(kept);
      expect(copied).not.toContain('special offer');
      expect(server.chats()).toHaveLength(1);
      expect(server.chats()[0]!.text).not.toMatch(/Kitchen shop|plain\.test/);
      await expect.poll(() => textOf(popup)).toMatch(/Tokens used: \d+ in, \d+ out/);
      expect(await textOf(popup, '#preview')).not.toContain('special offer');
      if (preset === 'ollama') await expectAccessible(popup);
    },
  );

  test('filters a PDF too', async () => {
    pages.routes['/bread.pdf'] = {
      body: linesPdf([STEP, SALES, ASIDE]),
      headers: { 'content-type': 'application/pdf' },
    };
    await setUp('chat', openai);
    const page = await winnow.open(pages.url('/bread.pdf'));
    opened.push(page);
    const popup = await popupOf(page);
    const copied = await winnow.copied(() => ask(popup));
    expect(copied).toContain(STEP);
    expect(copied).not.toContain('special offer');
  });

  test('the cache outlives the worker, the whole page can be sent, and the answer can be removed', async () => {
    const { page, popup } = await open();
    await winnow.stopWorker();
    await winnow.copied(() => ask(popup, 'No sales'));
    await expect.poll(() => textOf(popup)).toContain('Answered from the cache');
    expect(openai.received).toEqual([]);

    await page.$eval(
      'article',
      (article, text) => article.insertAdjacentHTML('beforeend', `<p>Later: ${text}</p>`),
      STEP,
    );
    await expect.poll(() => textOf(popup)).toContain('The model has not seen one block');
    await click(popup, '#remove-model');
    await expect.poll(() => textOf(popup, '#preview')).toContain(SALES);

    await click(popup, '#ask-model');
    await click(popup, '[name="whole-page"]');
    await expect.poll(() => textOf(popup, '#model-destination')).toContain('whole page');
    await winnow.copied(() => ask(popup));
    expect(openai.chats()[0]!.text).toContain('Kitchen shop');
  });

  test('after each fault the text is copied unfiltered, and the popup and the page say why', async () => {
    const faults: [Fault, RegExp, number][] = [
      [{ error: 'bad-key' }, /did not accept the API key/, 1],
      [{ error: 'quota' }, /quota or credit is spent/, 1],
      [{ ending: 'refused' }, /refused to answer/, 1],
      [{ ending: 'cut-off', text: '{"keep":["1' }, /was cut off/, 1],
      [{ text: '' }, /reply was empty/, 1],
      [{ text: '{"keep":[1,3]}' }, /malformed/, 1],
      [{ raw: { body: { error: { code: 403, message: `Flagged ${API_KEY}` } } } }, /Flagged \[hidden\]/, 1],
      [{ error: 'overloaded' }, /failed to answer/, 3],
      [{ raw: { status: 307, headers: { location: `${anthropic.url}/v1/messages` } } }, /redirected/, 1],
    ];
    const { page, popup } = await open();
    for (const [fault, cause, requests] of faults) {
      openai.reset();
      openai.behaviour.fault = () => fault;
      expect(await winnow.copied(() => ask(popup))).toContain(SALES);
      await expect.poll(() => textOf(popup)).toMatch(cause);
      await expect.poll(() => winnow.toast(page)).toMatch(cause);
      expect(await winnow.toast(page)).toMatch(/^The model failed.*The model did not filter/s);
      expect(openai.chats()).toHaveLength(requests);
    }
    expect(anthropic.received).toEqual([]);
  });

  test('a silent server times out', async () => {
    await adjust({ timeoutSeconds: 1 });
    holdReplies(openai);
    const { popup } = await open();
    expect(await winnow.copied(() => ask(popup))).toContain(SALES);
    await expect.poll(() => textOf(popup)).toContain('did not answer within');
    await adjust({ timeoutSeconds: null });
  });

  test('a long page shows progress, waits for Retry-After, and keeps only the failed chunk whole', async () => {
    await adjust({ chunkTokens: 200 });
    const release = holdReplies(openai);
    const held = openai.behaviour.fault;
    const limited = () => openai.chats().filter(({ text }) => text.includes('Step 6.'));
    openai.behaviour.fault = async (request) => {
      if (request.text.includes('Week 0.')) return { ending: 'refused' };
      if (request === limited()[0]) return { raw: { status: 429, headers: { 'retry-after': '1' } } };
      return request.text.includes('Week 11.') ? held(request) : undefined;
    };
    const { page, popup } = await open('/long');
    await ask(popup);
    await expect.poll(() => textOf(popup)).toMatch(/[1-9] of \d parts doneTokens used/);
    const copied = await winnow.copied(async () => release());
    const refused = shownBlocks(openai.chats().find(({ text }) => text.includes('Week 0.'))!);
    expect(copied.match(/Week \d+/g)).toEqual(refused.flatMap(({ text }) => text.match(/Week \d+/) ?? []));
    expect(copied.match(/Step \d+/g)).toHaveLength(12);
    expect(limited()[1]!.at - limited()[0]!.at).toBeGreaterThanOrEqual(990);
    await expect.poll(() => textOf(popup)).toContain(`did not filter ${refused.length} of 25 blocks`);
    expect(await winnow.toast(page)).toMatch(/^The model partly failed/);
    await adjust({ chunkTokens: 4096 });
  });

  test('a model that keeps nothing leaves the clipboard alone', async () => {
    openai.behaviour.keeps = () => false;
    const { popup } = await open();
    await ask(popup);
    await expect.poll(() => textOf(popup)).toContain('found nothing that fits');
    expect(await clipboard()).toBe(MINE);
  });

  test.each([
    ['Cancel in the popup', (_: Page, popup: Page) => click(popup, '#cancel-model')],
    ['Cancel on the page', (page: Page, popup: Page) => popup.close().then(() => pressToastButton(page))],
    ['leaving the page', (page: Page) => page.goto(pages.plainUrl('/long'))],
  ])('%s hangs up and copies nothing', async (_, stop) => {
    holdReplies(openai);
    const { page, popup } = await open();
    await ask(popup);
    await requestArrives(openai);
    await stop(page, popup);
    await expect.poll(() => openai.chats()[0]!.abandoned).toBe(true);
    expect(await clipboard()).toBe(MINE);
  });

  test('a job whose worker is stopped says so', async () => {
    holdReplies(openai);
    const { page, popup } = await open();
    await ask(popup);
    await requestArrives(openai);
    await winnow.stopWorker();
    await expect.poll(() => winnow.toast(page)).toContain('The browser stopped Winnow');
  });

  test('a failure that comes after the popup has closed is headlined too', async () => {
    const release = holdReplies(openai);
    const held = openai.behaviour.fault;
    openai.behaviour.fault = async (request) => (await held(request)) ?? { error: 'quota' };
    const { page, popup } = await open();
    await ask(popup);
    await requestArrives(openai);
    await popup.close();
    release();
    await expect.poll(() => winnow.toast(page)).toMatch(/^The model failed.*credit is spent/s);
  });

  test('a result does not replace a copy made while it was awaited', async () => {
    const release = holdReplies(openai);
    const { popup } = await open();
    await ask(popup);
    await popup.waitForSelector('#cancel-model');
    const meanwhile = await winnow.copied(() => click(popup, '#copy'));
    release();
    await expect.poll(() => textOf(popup)).toContain('ready to copy');
    expect(await clipboard()).toBe(meanwhile);
  });

  test('of a selection, only that is sent, and its late result can still be copied', async () => {
    const release = holdReplies(openai);
    const page = await winnow.open(pages.plainUrl('/tutorial'));
    opened.push(page);
    await page.$$eval('p', ([first, second]) => getSelection()!.setBaseAndExtent(first!, 0, second!, 1));
    const popup = await popupOf(page);
    await ask(popup);
    await requestArrives(openai);
    await popup.close();
    release();
    expect(shownBlocks(openai.chats()[0]!).map(({ text }) => text)).toEqual([STEP, SALES]);
    await expect.poll(() => winnow.toast(page)).toContain('ready to copy');
    const copied = await winnow.copied(() => pressToastButton(page));
    expect([STEP, SALES, ASIDE].filter((text) => copied.includes(text))).toEqual([STEP]);
  });

  test('finding by meaning highlights, copies the matches and embeds the page once', async () => {
    expect(await setUp('embeddings', ollama)).toContain('it works');
    const { page, popup } = await open();
    await click(popup, '#ask-model');
    await (await popup.waitForSelector('label:has([value="semantic"])'))!.click();
    await ask(popup, 'discount');
    const highlighted = () =>
      page.evaluate(() => {
        const ranges = [...(CSS as any).highlights.values()].flatMap((highlight) => [...highlight]);
        return ranges.map(({ startContainer }) => startContainer.textContent).join();
      });
    await expect.poll(highlighted).toContain('special offer');
    expect(await highlighted()).not.toContain('Knead');
    await popup.waitForSelector('[name="similarity"]');
    const copied = await winnow.copied(() => click(popup, '#copy'));
    expect(copied).toContain(SALES);
    expect(copied).not.toContain(STEP);

    ollama.reset();
    await winnow.stopWorker();
    await ask(popup, 'bread');
    await expect.poll(highlighted).toContain('Knead');
    await fill(popup, 'similarity', '0.1');
    await expect.poll(highlighted).toContain('grandmother');
    expect(ollama.embedded()).toEqual(['bread']);
    expect(await textOf(popup)).not.toContain('Copied');

    ollama.behaviour.fault = () => ({ error: 'no-model' });
    await ask(popup, 'weather');
    await expect.poll(() => textOf(popup)).toContain('does not know this model');
    await popup.type('#query', 'rack');
    await expect.poll(() => popup.$('#model-step')).toBeNull();
  });

  test('a content script can neither read the key nor have the worker use it', async () => {
    const page = await winnow.open(pages.url('/tutorial'));
    opened.push(page);
    const seen: any = await winnow.evaluate(async (url) => {
      const tabId = (await chrome.tabs.query({})).find((tab) => tab.url === url)!.id!;
      const func = async (id: number) => {
        const call = (name: string, input: unknown) =>
          chrome.runtime.sendMessage({ to: 'worker', feature: 'models', call: name, input });
        return {
          stored: [await chrome.storage.local.get(null), await chrome.storage.sync.get(null)],
          databases: await indexedDB.databases(),
          answers: [
            await call('start', { tabId: id, task: { type: 'llm', text: 'Any' } }),
            await call('check', 'chat'),
            await call('embed', ['Any']),
          ],
        };
      };
      const [injection] = await chrome.scripting.executeScript({ target: { tabId }, func, args: [tabId] });
      return { ...injection!.result, session: await chrome.storage.session.get(null) };
    }, page.url());
    expect(JSON.stringify(seen.stored)).toContain(openai.url);
    expect(JSON.stringify(seen)).not.toContain(API_KEY);
    expect(seen.databases).toEqual([]);
    expect(seen.answers.map(({ problem }: any) => problem.code)).toEqual(['forbidden', 'forbidden', 'forbidden']);
    expect([...openai.received, ...ollama.received]).toEqual([]);
  });

  test('a reply after 30 seconds survives the closed popup, and waits to be copied', async () => {
    // A fresh worker has no timers left from other tests, so only the job itself can keep it alive.
    await winnow.stopWorker();
    openai.behaviour.fault = () => pause(33_000, undefined);
    const { page, popup } = await open();
    await ask(popup);
    await requestArrives(openai);
    await popup.close();
    if (name === 'chromium') {
      const { targetInfos } = await (await winnow.browser.target().createCDPSession()).send('Target.getTargets');
      const workers = targetInfos.filter(({ type, url }) => type === 'service_worker' && url.startsWith(winnow.origin));
      expect(workers.map(({ attached }) => attached)).toEqual([false]);
    }
    await expect.poll(() => winnow.toast(page), { timeout: 90_000, interval: 1000 }).not.toContain('Waiting for');
    expect(await winnow.toast(page)).toContain('ready to copy');
    expect(await clipboard()).toBe(MINE);
    const copied = await winnow.copied(() => pressToastButton(page));
    expect(copied).toContain(STEP);
    expect(copied).not.toContain(SALES);
  });

  test('a key does not follow a change of address, and goes when the model is turned off', async () => {
    await adjust({ chat: { preset: 'anthropic', baseUrl: anthropic.url, model: CHAT_MODEL } });
    const { popup } = await open();
    await winnow.copied(() => ask(popup));
    expect(JSON.stringify(anthropic.received)).not.toContain(API_KEY);
    await expect.poll(() => textOf(popup)).toContain('needs an API key');

    await options.select('[name="chat-service"]', 'off');
    await expect.poll(() => textOf(options, '#chat-form')).toContain('Turned off');
    expect(await setUp('chat', openai, '')).toContain('needs an API key');
  });

  test('a key in the address is refused, since addresses are exported', async () => {
    const provider = { ...openai.provider, baseUrl: `${openai.provider.baseUrl}?key=QSECRET` };
    expect(await setUp('chat', { ...openai, provider })).toContain('The address holds a key');
    expect(JSON.stringify(await winnow.evaluate(() => chrome.storage.local.get()))).not.toContain('QSECRET');
  });
});
