import browser from 'webextension-polyfill';
import { videoJsTracks } from '../../../captions/player-tracks.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { targetTabId } from '../../platform/messaging/worker.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import type { CaptionsWorkerCalls } from './calls.ts';

export const captionsInWorker: WorkerFeature<CaptionsWorkerCalls> = {
  calls: {
    playerTracks: {
      from: 'content',
      input: noInput,
      async run(_, caller) {
        const target = { tabId: targetTabId(caller) };
        const [injection] = await browser.scripting.executeScript({ target, world: 'MAIN', func: videoJsTracks });
        return String(injection?.result);
      },
    },
  },
};
