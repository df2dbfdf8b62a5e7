import { tabClient } from '../../platform/messaging/tab.ts';
import type { Notice } from '../../platform/notice.ts';

export interface Reach {
  /** Also drops, on the site's other pages, content that is marked up like what was dropped here. */
  alike: boolean;
}

/** One change to a rule, in words. */
export interface Step {
  action: string;
  /** The blocks of this page that it is about. */
  blocks?: string;
}

/** What Remember would store. */
export interface Plan {
  site: string;
  steps: Step[];
  /** Corrections that no rule can hold. */
  missed: number;
  /** Whether `alike` makes a difference. */
  canWiden: boolean;
}

export interface RulesTabCalls {
  plan(reach: Reach): Plan;
  /** Adds the tab's corrections, and a filter that the user chose, to its site's rule. */
  remember(reach: Reach): Notice;
}

export const rulesTab = tabClient<RulesTabCalls>('rules');
