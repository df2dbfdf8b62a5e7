import { WinnowError } from '../../page/problem.ts';
import { openOffscreen, sendOffscreen } from '../pages/offscreen/open.ts';
import { t } from '../platform/i18n.ts';
import type { ClipboardContent } from '../platform/messaging/core.ts';
import { createClient } from '../platform/messaging/protocol.ts';

const offscreen = createClient<{ write(content: ClipboardContent): void }>('offscreen', 'clipboard', sendOffscreen);

const lingerMs = 15_000;

/** Starts Chromium's clipboard page, which closes again when idle. Call it early to overlap with other work. */
export function prepareClipboard(): Promise<void> {
  return import.meta.env.FIREFOX ? Promise.resolve() : openOffscreen(lingerMs);
}

function writeDirectly({ text, html }: ClipboardContent): Promise<void> {
  if (html === undefined) return navigator.clipboard.writeText(text);
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': text, 'text/html': html })]);
}

let lastClaim = 0;
let lastWritten = 0;

/**
 * Takes a place in line, and gives the function that writes. It throws `superseded` if a copy asked for later has
 * been written meanwhile, so that a slow page never replaces what the user copied since.
 */
export function claimClipboard(): (content: ClipboardContent) => Promise<void> {
  const claim = ++lastClaim;
  const failed = (error: Error): never => {
    throw new WinnowError('clipboard', t('clipboardFailed', error.message));
  };
  return async (content) => {
    await prepareClipboard().catch(failed);
    if (claim < lastWritten) throw new WinnowError('superseded', t('copySuperseded'));
    lastWritten = claim;
    await (import.meta.env.FIREFOX ? writeDirectly(content) : offscreen.write(content)).catch(failed);
  };
}

export function writeClipboard(content: ClipboardContent): Promise<void> {
  return claimClipboard()(content);
}
