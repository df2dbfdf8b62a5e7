import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Page } from '../../../page/page.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { targetTabId } from '../../platform/messaging/worker.ts';
import { showPopup } from '../../platform/toolbar.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import type { FramesWorkerCalls, FrameWorld } from './calls.ts';
import { placeOf } from './place.ts';

async function readFrame(tabId: number, frameId: number): Promise<Page | null> {
  const inFrame = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
  await browser.scripting.executeScript({ ...inFrame, files: ['/src/extension/content/entries/frame.js'] });
  const [injection] = await browser.scripting.executeScript({
    ...inFrame,
    func: () => (globalThis as FrameWorld).winnowReadFrame?.(),
  });
  return typeof injection?.result === 'string' ? JSON.parse(injection.result) : null;
}

async function readFrames(tabId: number, places: string[]): Promise<(Page | null)[]> {
  if (!(await browser.permissions.getAll()).origins?.length) return [];
  // The browser leaves out the frames whose sites have not been granted.
  const open = await browser.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: placeOf,
    injectImmediately: true,
  });
  return Promise.all(
    places.map((place) => {
      // Frames in shadow roots have no number, so two of them cannot be told apart.
      const [frame, twin] = open.filter(({ result, frameId }) => frameId !== 0 && result === place);
      const isAlone = !twin && places.indexOf(place) === places.lastIndexOf(place);
      return frame && isAlone ? readFrame(tabId, frame.frameId).catch(() => null) : null;
    }),
  );
}

export const framesInWorker: WorkerFeature<FramesWorkerCalls> = {
  calls: {
    read: {
      from: 'content',
      input: v.array(v.string()),
      run: (places, caller) => readFrames(targetTabId(caller), places),
    },
    offer: { from: 'content', input: noInput, run: (_, caller) => showPopup(targetTabId(caller)) },
  },
};
