import { tabClient } from '../../platform/messaging/tab.ts';

export interface ReviewTabCalls {
  /** Starts review mode, or ends it. */
  toggle(): void;
}

export const reviewTab = tabClient<ReviewTabCalls>('review');
