import { capture, type LiveMap } from '../../capture/capture.ts';
import type { Page } from '../../page/page.ts';
import { plural, t } from '../platform/i18n.ts';
import { isOverlay } from './overlay.ts';
import { Progress } from './progress.ts';
import { shadowRootOf } from './shadow-root.ts';

/** One reading of the page. */
export interface Snapshot {
  page: Page;
  live: LiveMap;
  tookMs: number;
  /** Whether anything, be it only an attribute, has changed since the reading began. */
  isOutdated(): boolean;
}

interface Request {
  range: Range | undefined;
  /** Ends the reading, and the watch for changes. */
  signal: AbortSignal;
  /** Called when text or elements first change, and when a frame loads. */
  onChange(): void;
}

const everything = { subtree: true, childList: true, characterData: true, attributes: true };

function isOurs({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === 'childList' && [...addedNodes, ...removedNodes].every(isOverlay);
}

function captureWithProgress(range: Range | undefined, signal: AbortSignal): ReturnType<typeof capture> {
  return Progress.during(
    () => t('readingPage'),
    (progress) =>
      capture(range?.startContainer.ownerDocument ?? document, {
        range,
        shadowRootOf,
        signal: AbortSignal.any([signal, progress.signal]),
        onProgress: (nodes) => progress.report(() => plural('readingNodes', nodes)),
      }),
  );
}

export async function takeSnapshot({ range, signal, onChange }: Request): Promise<Snapshot> {
  let outdated = false;
  let rewritten = false;
  let finished = false;
  const note = (records: MutationRecord[]): void => {
    const changes = records.filter((record) => !isOurs(record));
    outdated ||= changes.length > 0;
    if (changes.every(({ type }) => type === 'attributes')) return;
    rewritten = true;
    observer.disconnect();
    if (finished) onChange();
  };
  const observer = new MutationObserver(note);
  observer.observe(document, everything);
  signal.addEventListener('abort', () => observer.disconnect());

  const startedAt = performance.now();
  const { page, live } = await captureWithProgress(range, signal);
  signal.throwIfAborted();
  note(observer.takeRecords());
  finished = true;
  // Neither a frame's new document nor the end of loading is a mutation.
  const onLoad = ({ target }: Event): void => {
    if (target !== document && !/^i?frame$/.test((target as Element).localName)) return;
    outdated = true;
    onChange();
  };
  for (const root of live.roots) root.addEventListener('load', onLoad, { capture: true, signal });
  if (document.readyState === 'loading' && !range) {
    page.problems.push({ code: 'still-loading', message: t('stillLoading') });
    document.addEventListener('readystatechange', onLoad, { once: true, signal });
  }
  if (rewritten) onChange();
  else for (const root of live.roots) observer.observe(root, everything);
  const isOutdated = (): boolean => {
    note(observer.takeRecords());
    return outdated;
  };
  return { page, live, tookMs: performance.now() - startedAt, isOutdated };
}
