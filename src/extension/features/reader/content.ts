import type { ContentModule, Host } from '../../content/host.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import type { ReaderTabCalls } from './calls.ts';
import { createToggle, type Toggle } from './mode.ts';
import { openReader } from './reader.tsx';

export function createReader(host: Host): ContentModule<ReaderTabCalls> & { toggle: Toggle } {
  const toggle = createToggle(host, (open) => openReader(host, open));
  return { toggle, calls: { toggle: { input: noInput, run: toggle } } };
}
