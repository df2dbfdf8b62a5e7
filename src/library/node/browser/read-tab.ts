import type { ElementHandle, Frame, Realm, Page as Tab } from 'puppeteer-core';
import { videoJsTracks } from '../../../captions/player-tracks.ts';
import { pause } from '../../../http/retry.ts';
import type { Page } from '../../../page/page.ts';
import { withoutPasswords } from '../address.ts';
import { looksUnfinished } from '../shell.ts';
import type { Order, Report } from './in-page.ts';
import script from './in-page.ts?script';

/** A page is taken to be drawn once it has asked for nothing, and changed nothing, in this time. */
const QUIET_MS = 500;
/** Some pages never fall quiet, and some never draw. */
const MAX_BUSY_MS = 5000;
const MAX_BLANK_MS = 10_000;

const stillness = (timeoutMs: number): string => `new Promise((done) => {
  let timer = setTimeout(done, ${QUIET_MS});
  setTimeout(done, ${timeoutMs});
  new MutationObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(done, ${QUIET_MS});
  }).observe(document, { subtree: true, childList: true, characterData: true });
})`;

/** The driver keeps a world apart from the page's scripts, as an extension has, and leaves it out of its types. */
const worldOf = (frame: Frame): Realm => (frame as Frame & { isolatedRealm(): Realm }).isolatedRealm();

async function ask(frame: Frame, order: Order): Promise<Report> {
  const world = worldOf(frame);
  if (!order.frames) await world.evaluate(`${script};globalThis.winnow = winnow;undefined`);
  return JSON.parse((await world.evaluate(`winnow.read(${JSON.stringify(JSON.stringify(order))})`)) as string);
}

async function readClosedFrame(parent: Frame, index: number): Promise<Page | undefined> {
  const element = (await worldOf(parent).evaluateHandle(`winnow.closedFrames[${index}]`)) as ElementHandle;
  const frame = await element.contentFrame();
  // A page on disk may not have just any file copied.
  if (!frame || !/^https?:/.test(frame.url())) return undefined;
  const { captured } = await ask(frame, { url: withoutPasswords(frame.url()) });
  return 'page' in captured ? captured.page : undefined;
}

/** If the page has frames of other sites, they are read, and then the page again with them in it. */
async function readWithFrames(frame: Frame, order: Order): Promise<Report> {
  const report = await ask(frame, order);
  const length = (await worldOf(frame).evaluate('winnow.closedFrames.length')) as number;
  const frames = await Promise.all(
    Array.from({ length }, (_, index) => readClosedFrame(frame, index).catch(() => undefined)),
  );
  return frames.some(Boolean) ? ask(frame, { ...order, frames }) : report;
}

const isDrawn = ({ captured }: Report): boolean =>
  'page' in captured ? !looksUnfinished(captured.page) : captured.problem.code !== 'empty-page';

/** Waits for a page's scripts to draw it, and captures it. `orderFor` is given the address that the tab has come to. */
export async function readTab(tab: Tab, orderFor: (address: string) => Order, timeoutMs: number): Promise<Report> {
  const deadline = Date.now() + Math.min(timeoutMs, MAX_BLANK_MS);
  for (;;) {
    const timeout = Math.min(timeoutMs, MAX_BUSY_MS);
    await Promise.allSettled([
      tab.waitForNetworkIdle({ idleTime: QUIET_MS, timeout }),
      worldOf(tab.mainFrame()).evaluate(stillness(timeout)),
    ]);
    const isLast = Date.now() >= deadline;
    try {
      const tracks = await tab.evaluate(videoJsTracks).catch(() => '');
      const report = await readWithFrames(tab.mainFrame(), { ...orderFor(withoutPasswords(tab.url())), tracks });
      if (isLast || isDrawn(report)) return report;
    } catch (error) {
      // A script may have sent the tab on to another page meanwhile.
      if (isLast || tab.isClosed()) throw error;
      await pause(QUIET_MS);
    }
  }
}
