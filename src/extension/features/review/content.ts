import type { ContentModule, Host } from '../../content/host.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { createToggle, type Toggle } from '../reader/mode.ts';
import type { ReviewTabCalls } from './calls.ts';
import { startReview } from './review.tsx';

export function createReview(host: Host): ContentModule<ReviewTabCalls> & { toggle: Toggle } {
  const toggle = createToggle(host, (open) => startReview(host, open));
  return { toggle, calls: { toggle: { input: noInput, run: toggle } } };
}
