import { tabClient } from '../../platform/messaging/tab.ts';

export interface HighlightTabCalls {
  /** Shows the session's matches on the page, as after a semantic search. */
  show(): void;
  /** Goes to the next best match, or back. Gives its rank, from 1, or 0 when there is none. */
  step(direction: 1 | -1): number;
}

export const highlightTab = tabClient<HighlightTabCalls>('highlight');
