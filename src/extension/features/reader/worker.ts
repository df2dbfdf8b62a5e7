import type { Tab, WorkerFeature } from '../../worker/feature.ts';
import { readerTab } from './calls.ts';

const toggle = (tab: Tab): Promise<void> => readerTab(tab.id).toggle();

export const readerInWorker: WorkerFeature = {
  calls: {},
  commands: { 'toggle-reader': toggle },
  menus: [{ id: 'toggle-reader', title: 'readerTitle', contexts: ['page', 'action'], run: toggle }],
};
