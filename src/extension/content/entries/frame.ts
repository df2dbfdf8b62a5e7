import { capture } from '../../../capture/capture.ts';
import { scrollThrough } from '../../../capture/scroll/scroll-through.ts';
import type { FrameWorld } from '../../features/frames/calls.ts';
import { shadowRootOf } from '../shadow-root.ts';

(globalThis as FrameWorld).winnowReadFrame = () =>
  capture(document, { shadowRootOf, loadScrolling: async () => ({ scrollThrough }) }).then(
    ({ page }) => JSON.stringify(page),
    () => undefined,
  );
