import type { ElementHandle, Page } from 'puppeteer-core';
import type { Extension } from '../extension.ts';
import { until } from '../host.ts';

/** The reader view or review mode in a page, worked with the real pointer. */
export class Overlay {
  readonly page: Page;
  readonly root: ElementHandle<ShadowRoot>;

  constructor(page: Page, root: ElementHandle<ShadowRoot>) {
    this.page = page;
    this.root = root;
  }

  static async of(winnow: Extension, page: Page, name: 'reader' | 'review'): Promise<Overlay> {
    const overlay = new Overlay(page, await until(`the ${name}`, () => winnow.overlay(page, name)));
    await until('its content', async () =>
      (await overlay.texts('.prose, #size')).some((text) => !/^Reading/.test(text)),
    );
    return overlay;
  }

  texts(selector: string): Promise<string[]> {
    return this.root.evaluate(
      (root, all) => [...root.querySelectorAll(all)].map((each) => each.textContent!.trim()),
      selector,
    );
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join('\n');
  }

  style(selector: string, property: string): Promise<string> {
    return this.root.evaluate(
      (root, one, name) => getComputedStyle(root.querySelector(one)!).getPropertyValue(name),
      selector,
      property,
    );
  }

  top(selector: string): Promise<number> {
    return this.root.evaluate((root, one) => root.querySelector(one)!.getBoundingClientRect().top, selector);
  }

  async hover(selector: string): Promise<void> {
    await until(selector, async () => (await this.texts(selector)).length > 0);
    const { x, y } = await this.root.evaluate(async (root, one) => {
      const element = root.querySelector(one)!;
      element.scrollIntoView({ block: 'nearest' });
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const { left, top, width, height } = element.getClientRects()[0]!;
      return { x: left + width / 2, y: top + height / 2 };
    }, selector);
    await this.page.mouse.move(x, y);
  }

  async click(selector: string): Promise<void> {
    await this.hover(selector);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }
}

export async function openReader(winnow: Extension, page: Page): Promise<Overlay> {
  await winnow.press(page, 'toggle-reader');
  return Overlay.of(winnow, page, 'reader');
}

export async function openReview(winnow: Extension, page: Page): Promise<Overlay> {
  await winnow.clickMenu(page, 'review');
  return Overlay.of(winnow, page, 'review');
}

/** Clicks the start of an element's text, and waits for the copy to change. */
export async function correct(review: Overlay, selector: string, { section = false } = {}): Promise<void> {
  const { page } = review;
  const before = await review.text('#size');
  if (section) await page.keyboard.down('Shift');
  await page.click(selector, { offset: { x: 20, y: 14 } });
  if (section) await page.keyboard.up('Shift');
  await until('the correction', async () => (await review.text('#size')) !== before);
}
