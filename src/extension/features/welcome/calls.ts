import { workerClient } from '../../platform/messaging/worker.ts';

/** A tab cannot send a message to itself, so the welcome page's buttons go through the worker. */
export interface WelcomeWorkerCalls {
  /** Shows the matches in the caller's tab, and goes to the best. */
  search(query: string): void;
  toggleReader(): void;
}

export const welcomeWorker = workerClient<WelcomeWorkerCalls>('welcome');
