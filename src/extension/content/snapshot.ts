import { type Capture, capture, type LiveMap } from '../../capture/capture.ts';
import { unshadow } from '../../capture/unshadow.ts';
import type { Page } from '../../page/page.ts';
import { captionsWorker } from '../features/captions/calls.ts';
import { readFrames } from '../features/frames/content.ts';
import { plural, t } from '../platform/i18n.ts';
import { ChangeWatch } from './change-watch.ts';
import type { Host } from './host.ts';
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
  ranges: Range[] | undefined;
  /** Ends the reading, and the watch for changes. */
  signal: AbortSignal;
  load: Host['load'];
  /** Called at the first change. */
  onChange(): void;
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

/** Cancel ends the scrolling, and what has been read by then is kept. At any other time it ends the whole work. */
function captureWithProgress({ ranges, signal, load }: Request): ReturnType<typeof capture> {
  return Progress.during(
    () => t('readingPage'),
    async (progress) => {
      const scrolling = new AbortController();
      try {
        return await capture(ranges?.[0]?.startContainer.ownerDocument ?? document, {
          ranges,
          shadowRootOf,
          loadScrolling: () => load('scrolling'),
          loadCaptions: () => load('captions'),
          inPageWorld: captionsWorker.playerTracks,
          signal: AbortSignal.any([signal, progress.signal]),
          stopScrolling: scrolling.signal,
          onProgress: (nodes) => progress.report(() => plural('readingNodes', nodes)),
          onScroll(rows) {
            progress.cancelsOnly = scrolling;
            progress.report(() => (rows > 0 ? plural('scrollingRows', rows) : t('scrolling')));
          },
          readFrames(frames) {
            progress.cancelsOnly = scrolling;
            return readFrames(frames, scrolling.signal);
          },
        });
      } finally {
        progress.cancelsOnly = undefined;
      }
    },
  );
}

const textOf = ({ roots }: LiveMap): string =>
  roots.map((root) => (unshadow(root as Document).documentElement ?? root)?.textContent).join();

/**
 * Scrolling changes such a page all the time, and to read it again is to scroll it again. So it is read again only when
 * someone asks, and then only if its text has changed.
 */
function scrolledSnapshot({ page, live }: Capture, address: string, tookMs: number): Snapshot {
  const text = textOf(live);
  return { page, live, address, tookMs, isOutdated: () => textOf(live) !== text };
}

export async function takeSnapshot(request: Request): Promise<Snapshot> {
  const { ranges, signal, onChange } = request;
  const { href } = location;
  const address = currentAddress();
  let outdated = false;
  let finished = false;
  const outdate = (): void => {
    if (outdated) return;
    outdated = true;
    changes.stop();
    if (finished) onChange();
  };
  const changes = new ChangeWatch(outdate, signal);
  const isOutdated = (): boolean => {
    changes.catchUp();
    if (location.href !== href) outdate();
    return outdated;
  };
  changes.watch(document);

  const startedAt = performance.now();
  const captured = await captureWithProgress(request);
  const { page, live } = captured;
  signal.throwIfAborted();
  if (captured.wasScrolled) {
    changes.stop();
    return scrolledSnapshot(captured, address, performance.now() - startedAt);
  }
  if (isOutdated()) onChange();
  else for (const root of live.roots) changes.watch(root);
  finished = true;
  watchStyles(live, outdate, signal);
  if (document.readyState === 'loading' && !ranges) {
    page.shortfalls.push({ code: 'still-loading', message: t('stillLoading'), missing: t('stillLoadingMissing') });
    document.addEventListener('readystatechange', outdate, { once: true, signal });
  }
  // Nothing here shows that a frame has changed, that its site has been granted, or that a hidden tab could now be scrolled.
  const isUnwatched = captured.hasFrames || page.shortfalls.length > 0;
  return { page, live, address, tookMs: performance.now() - startedAt, isOutdated: () => isUnwatched || isOutdated() };
}
