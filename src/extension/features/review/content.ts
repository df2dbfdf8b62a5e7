import { WinnowError } from '../../../page/problem.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { readsPdf } from '../../platform/stand-in.ts';
import { createToggle, type Toggle } from '../reader/mode.ts';
import type { ReviewTabCalls } from './calls.ts';
import { startReview } from './review.tsx';

export function createReview(host: Host): ContentModule<ReviewTabCalls> & { toggle: Toggle } {
  const toggle = createToggle(host, (open) => {
    if (readsPdf()) throw new WinnowError('no-interface', t('pdfTabNoReview'));
    return startReview(host, open);
  });
  return { toggle, calls: { toggle: { input: noInput, run: toggle } } };
}
