import type { BlockId } from '../../../page/page.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { standInAt } from '../../platform/stand-in.ts';
import type { ReaderTabCalls } from './calls.ts';
import { createToggle, type Toggle } from './mode.ts';
import type { ReaderModel } from './model.ts';
import { openReader } from './reader.tsx';

export interface Reader extends ContentModule<ReaderTabCalls> {
  toggle: Toggle;
  /** Opens the reader view if need be, and goes to the next match there, or back. Gives its rank, or 0. */
  step(direction: 1 | -1): Promise<number>;
  /** The same for a block. */
  reveal(id: BlockId): Promise<void>;
}

export function createReader(host: Host): Reader {
  let shown: ReaderModel | undefined;
  const toggleHere = createToggle(host, async (open) => {
    shown = await openReader(host, open);
    open.signal.addEventListener('abort', () => {
      shown = undefined;
    });
  });
  const toggle = standInAt()?.tabId === undefined ? toggleHere : async () => (await host.load('pdf')).openInTab();
  return {
    toggle,
    async step(direction) {
      if (!shown) await toggle();
      return shown?.step(direction) ?? 0;
    },
    async reveal(id) {
      if (!shown) await toggle();
      shown?.set({ current: { id } });
    },
    calls: { toggle: { input: noInput, run: toggle } },
  };
}
