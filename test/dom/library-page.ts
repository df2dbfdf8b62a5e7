import { afterAll, beforeAll, inject } from 'vitest';
import { launchChromium } from '../support/browsers.ts';

const PAGE_URL = 'https://example.com/docs/page/';

const INTRO =
  'A kiln dries timber by moving warm air through the stack, and the operator lowers the humidity a little each day. Going faster than the schedule allows will split the boards, so patience matters more than heat.';
const OUTRO =
  'When the load reaches its target, the vents close and the wood rests for a night. That pause lets moisture even out between the core and the surface, and it is the step that hurried operators most often skip.';

const links = (names) => names.map((name) => `<a href="/${name.toLowerCase()}">${name}</a>`).join(' ');
const MENU = links(['Products', 'Pricing', 'Careers', 'Support']);
const SIDEBAR = links(['Stacking', 'Sensors', 'Schedules', 'Repairs']);
const FOOTER = `<span>Sawmill Supply, a family firm since 1962</span> ${links(['Legal', 'Sitemap'])}`;

/** Text that only the site's own furniture holds. */
export const FURNITURE = ['Careers', 'Repairs', 'a family firm'];

/** The same site three ways: with landmarks, with telling class names, and with nothing to go by. */
export const SHELLS = {
  landmarks: (main) =>
    `<header><nav>${MENU}</nav></header><div><aside>${SIDEBAR}</aside><main>${main}</main></div><footer>${FOOTER}</footer>`,
  classes: (main) =>
    `<div class="topbar">${MENU}</div><div class="wrap"><div class="content">${main}</div><div class="sidebar">${SIDEBAR}</div></div><div class="bottom">${FOOTER}</div>`,
  bare: (main) =>
    `<div><div class="a1x">${MENU}</div><div class="b7q"><div class="c4z">${SIDEBAR}</div><div class="d9k">${main}</div></div><div class="e2v">${FOOTER}</div></div>`,
};

export function pageOf(body, head = '') {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Drying timber | Sawmill Supply</title>${head}</head><body>${body}</body></html>`;
}

export function inArticle(html) {
  return `<h1>Drying timber</h1><p>${INTRO}</p>${html}<p>${OUTRO}</p>`;
}

/** One tab with the library, for a whole test file. Nothing but the page under test can load. */
export function useLibraryPage() {
  let browser;
  let page;
  let responses = {};
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
    await page.setRequestInterception(true);
    page.on('request', (request) =>
      request.url() in responses ? request.respond(responses[request.url()]) : request.abort(),
    );
    await page.evaluateOnNewDocument(inject('library'));
  });
  afterAll(() => browser?.close());

  async function open(body, { contentType = 'text/html; charset=utf-8', others = {} } = {}) {
    responses = { [PAGE_URL]: { contentType, body }, ...others };
    await page.goto(PAGE_URL);
    return page;
  }
  const clipOpenPage = (options = {}) =>
    page.evaluate(async (options) => JSON.parse(JSON.stringify(await Winnow.clip(document, options))), options);
  return {
    open,
    clipOpenPage,
    async clip(html, options = {}) {
      await open(html);
      return clipOpenPage(options);
    },
  };
}
