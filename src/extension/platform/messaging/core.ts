import type { ModuleName } from '../../content/host.ts';
import type { Notice } from '../notice.ts';
import type { Extent } from '../settings/recipe.ts';
import { workerClient } from './worker.ts';

export interface ClipboardContent {
  text: string;
  html?: string | undefined;
}

export interface CoreWorkerCalls {
  /** Copies what the tab's session keeps, and confirms on the page. A content script shows a failure itself. */
  copy(request: Extent & { tabId?: number | undefined }): Notice;
  writeClipboard(content: ClipboardContent): void;
  inject(module: ModuleName): void;
  openOptions(section: string): void;
}

export const coreWorker = workerClient<CoreWorkerCalls>('core');
