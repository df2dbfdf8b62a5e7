import { closedFrameUrls } from '../../../page/closed-frame.ts';
import type { Page } from '../../../page/page.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Toast } from '../../content/toast.ts';
import { t } from '../../platform/i18n.ts';
import { framesWorker } from './calls.ts';
import { placeOf } from './place.ts';

/** A frame that cannot be read, or is not done when `stop` aborts, stays named as missing. */
export async function readFrames(frames: Element[], stop: AbortSignal): Promise<(Page | undefined)[]> {
  const places = frames.map((frame) => placeOf((frame as HTMLIFrameElement).contentWindow ?? window));
  const stopped = new Promise<[]>((resolve) => stop.addEventListener('abort', () => resolve([])));
  const pages = await Promise.race([framesWorker.read(places).catch(() => []), stopped]);
  return pages.map((page) => page ?? undefined);
}

/** The toast's button for a copy that lacks a frame. */
export function frameRemedy(problems: readonly Problem[]): Toast['action'] {
  if (closedFrameUrls(problems).length === 0) return undefined;
  return { label: t('framesOffer'), run: () => void framesWorker.offer().catch(() => undefined) };
}
