import type { Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';

const SELECTION_OFFER_MS = 120_000;

/**
 * Shows a late result with a Copy button. Winnow cannot see what the user has copied in other programs, so it
 * does not write unasked once the popup has closed.
 */
export function offerCopy({ session, toast }: Host, notice: Notice, ofSelection: boolean): void {
  const taken = new AbortController();
  const copy = (): void =>
    void coreWorker
      .copy({})
      .catch((error) => toast(failureNotice(error)))
      .finally(() => taken.abort());
  const close = toast({ ...notice, action: { label: t('copy'), run: copy } });
  const withdraw = (): void => taken.abort();
  taken.signal.addEventListener('abort', close);
  session.visit.addEventListener('abort', withdraw, { signal: taken.signal });
  if (!ofSelection) return;
  // A session that nothing holds forgets its selection, and the answer about it.
  session.hold(taken.signal);
  setTimeout(withdraw, SELECTION_OFFER_MS);
}
