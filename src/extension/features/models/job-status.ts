import { useEffect, useState } from 'preact/hooks';
import type { PopupProps } from '../../pages/popup/props.ts';
import { connectToTab } from '../pdf/closed-tab.ts';
import { type JobStatus, STATUS_PORT } from './calls.ts';
import { modelsTab } from './tab.ts';

// One port for the popup's whole life, whichever panel shows: the tab copies a result unasked only if it stayed open.
let linking: Promise<void> | undefined;
let latest: JobStatus | undefined;
let onStatus: ((status: JobStatus | undefined) => void) | undefined;
let onNotice: PopupProps['report'] | undefined;

function setStatus(status: JobStatus | undefined): void {
  latest = status;
  onStatus?.(status);
  // Without its details, which the preview already lists.
  if (status?.running || status?.notice) onNotice?.(status.notice && { ...status.notice, details: [] });
}

async function link(tabId: number): Promise<void> {
  await modelsTab(tabId).wake();
  const port = connectToTab(tabId, STATUS_PORT);
  const linked = new AbortController();
  for (const type of ['copy', 'cut']) {
    document.addEventListener(type, () => port.postMessage('copied'), { signal: linked.signal });
  }
  port.onMessage.addListener((status) => setStatus((status as JobStatus | null) ?? undefined));
  port.onDisconnect.addListener(() => {
    linked.abort();
    linking = undefined;
    setStatus(undefined);
  });
}

export function watchTab(tabId: number): Promise<void> {
  linking ??= link(tabId).catch((error) => {
    linking = undefined;
    throw error;
  });
  return linking;
}

/** The tab's latest job, whose ending goes to `report`. While not `enabled`, nothing is injected into the tab. */
export function useJobStatus(tabId: number, enabled: boolean, report: PopupProps['report']): JobStatus | undefined {
  const [, render] = useState(latest);
  onStatus = render;
  onNotice = report;
  useEffect(() => {
    // The preview reports a tab that cannot be reached.
    if (enabled) watchTab(tabId).catch(() => undefined);
  }, [tabId, enabled]);
  return latest;
}
