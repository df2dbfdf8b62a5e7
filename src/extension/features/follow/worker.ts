import { noInput } from '../../platform/messaging/protocol.ts';
import { targetTabId } from '../../platform/messaging/worker.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import type { FollowWorkerCalls } from './offer.ts';
import { openFollowPage } from './open.ts';

export const followInWorker: WorkerFeature<FollowWorkerCalls> = {
  calls: {
    offer: { from: 'content', input: noInput, run: (_, caller) => openFollowPage(targetTabId(caller), 'piece') },
  },
  menus: [
    {
      id: 'clip-section',
      title: 'followSection',
      contexts: ['page', 'action'],
      run: (tab) => openFollowPage(tab.id, 'section'),
    },
  ],
};
