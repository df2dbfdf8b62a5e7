import { capture, type LiveMap } from '../../capture/capture.ts';
import type { Page } from '../../page/page.ts';
import { plural, t } from '../platform/i18n.ts';
import { isOverlay } from './overlay.ts';
import { Progress } from './progress.ts';
import { shadowRootOf } from './shadow-root.ts';
import { currentAddress } from './visit.ts';

/** One reading of the page. */
export interface Snapshot {
  page: Page;
  live: LiveMap;
  address: string;
  tookMs: number;
  /** Whether anything, be it only an attribute, has changed since the reading began. */
  isOutdated(): boolean;
}

interface Request {
  range: Range | undefined;
  /** Ends the reading, and the watch for changes. */
  signal: AbortSignal;
  /** Called at the first change. */
  onChange(): void;
}

export const everyChange = { subtree: true, childList: true, characterData: true, attributes: true };

function isOurs({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === 'childList' && [...addedNodes, ...removedNodes].every(isOverlay);
}

/** What shows can change with no mutation: by a frame or sheet that loads, a ticked box, a popover, a fragment or a new size. */
function watchStyles({ roots }: LiveMap, onChange: () => void, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const onLoad = ({ target }: Event): void => {
    if (/^(?:i?frame|link)$/.test((target as Element).localName)) onChange();
  };
  for (const root of roots) {
    root.addEventListener('load', onLoad, options);
    for (const type of ['change', 'toggle']) root.addEventListener(type, onChange, options);
  }
  for (const type of ['hashchange', 'resize']) window.addEventListener(type, onChange, { signal });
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
  const { href } = location;
  const address = currentAddress();
  let outdated = false;
  let finished = false;
  const outdate = (): void => {
    if (outdated) return;
    outdated = true;
    observer.disconnect();
    if (finished) onChange();
  };
  const note = (records: MutationRecord[]): void => {
    if (!records.every(isOurs) || location.href !== href) outdate();
  };
  const observer = new MutationObserver(note);
  observer.observe(document, everyChange);
  signal.addEventListener('abort', () => observer.disconnect());

  const startedAt = performance.now();
  const { page, live } = await captureWithProgress(range, signal);
  signal.throwIfAborted();
  note(observer.takeRecords());
  finished = true;
  if (outdated) onChange();
  else for (const root of live.roots) observer.observe(root, everyChange);
  watchStyles(live, outdate, signal);
  if (document.readyState === 'loading' && !range) {
    page.problems.push({ code: 'still-loading', message: t('stillLoading') });
    document.addEventListener('readystatechange', outdate, { once: true, signal });
  }
  const isOutdated = (): boolean => {
    note(observer.takeRecords());
    return outdated;
  };
  return { page, live, address, tookMs: performance.now() - startedAt, isOutdated };
}
