import type { Pager } from '../../../follow/pager.ts';
import type { Contents } from '../../../follow/section.ts';
import { tabClient } from '../../platform/messaging/tab.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';

/** The page that following starts from. */
export interface Start extends Contents {
  url: string;
  /** The filters that the user sees it through. */
  filters: Recipe['filters'];
}

export interface FollowTabCalls {
  start(): Start;
  pager(): Pager | null;
}

export const followTab = tabClient<FollowTabCalls>('follow');
