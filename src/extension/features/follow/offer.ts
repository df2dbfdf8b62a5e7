import { GOES_ON } from '../../../follow/hint.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Toast } from '../../content/toast.ts';
import { t } from '../../platform/i18n.ts';
import { workerClient } from '../../platform/messaging/worker.ts';

export interface FollowWorkerCalls {
  /** Opens the page that reads all the pages of the caller's article or thread. */
  offer(): void;
}

export const goesOn = (problems: readonly Problem[]): boolean => problems.some(({ code }) => code === GOES_ON);

/** The toast's button for a copy or note of one page among several. */
export function followRemedy(problems: readonly Problem[]): Toast['action'] {
  const run = (): void =>
    void workerClient<FollowWorkerCalls>('follow')
      .offer()
      .catch(() => undefined);
  return goesOn(problems) ? { label: t('followAllPages'), run, optional: true } : undefined;
}
