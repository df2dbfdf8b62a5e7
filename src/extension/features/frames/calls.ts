import type { Page } from '../../../page/page.ts';
import { workerClient } from '../../platform/messaging/worker.ts';

export interface FramesWorkerCalls {
  /** Reads the frames at these places in the caller's tab, where the user has granted their sites. */
  read(places: string[]): (Page | null)[];
  /** Opens the popup, since only an extension's own page may ask for a site. */
  offer(): void;
}

export const framesWorker = workerClient<FramesWorkerCalls>('frames');

/** What the script in a frame leaves in the extension's own global object there. */
export interface FrameWorld {
  winnowReadFrame?: () => Promise<string | undefined>;
}
