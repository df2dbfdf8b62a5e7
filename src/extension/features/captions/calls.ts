import { workerClient } from '../../platform/messaging/worker.ts';

export interface CaptionsWorkerCalls {
  /** What `videoJsTracks` gives in the caller's page, whose own objects a content script cannot see. */
  playerTracks(): string;
}

export const captionsWorker = workerClient<CaptionsWorkerCalls>('captions');
