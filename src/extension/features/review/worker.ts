import type { WorkerFeature } from '../../worker/feature.ts';
import { reviewTab } from './calls.ts';

export const reviewInWorker: WorkerFeature = {
  calls: {},
  menus: [
    { id: 'review', title: 'reviewTitle', contexts: ['page', 'action'], run: (tab) => reviewTab(tab.id).toggle() },
  ],
};
