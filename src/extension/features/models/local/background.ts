import type { Rating } from '../../../../page/model.ts';
import { openOffscreen, sendOffscreen } from '../../../pages/offscreen/open.ts';
import { createClient } from '../../../platform/messaging/protocol.ts';
import type { RateRequest } from './calls.ts';
import { IDLE_MS, rateInThread } from './run-thread.ts';

/** Chromium's service worker cannot start a thread, so its offscreen page does. */
export const localModel = createClient<{ rate(request: RateRequest): Rating[] }>(
  'offscreen',
  'model',
  async (envelope) => {
    if (import.meta.env.FIREFOX) return rateInThread(envelope.input as RateRequest);
    await openOffscreen(IDLE_MS);
    return sendOffscreen(envelope);
  },
);
