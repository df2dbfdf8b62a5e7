import { tabClient } from '../../platform/messaging/tab.ts';

export interface ReaderTabCalls {
  /** Opens the reader view, or closes it. Settles once it shows. */
  toggle(): void;
}

export const readerTab = tabClient<ReaderTabCalls>('reader');
