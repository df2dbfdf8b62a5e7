import type { Host } from '../../content/host.ts';

export type Toggle = () => Promise<void>;

/** In the extension's own global object, since the reader and review scripts are bundled apart. */
const shared = globalThis as { winnowMode?: AbortController | undefined };

/** Closes the reader view or review mode, if either is open. */
export function closeMode(): void {
  // An element's id can stand in for the name until it is first set.
  if (shared.winnowMode instanceof AbortController) shared.winnowMode.abort();
}

/**
 * Opens or closes an interface that takes the page over: the reader view or review mode. Only one is open at a time,
 * and navigation closes it. `start` closes its own by aborting the controller that it is given.
 */
export function createToggle({ session }: Host, start: (open: AbortController) => Promise<void>): Toggle {
  let own: AbortController | undefined;
  return async () => {
    const { visit } = session;
    if (own) return own.abort();
    const open = new AbortController();
    own = open;
    visit.addEventListener('abort', () => open.abort(), { signal: open.signal });
    closeMode();
    shared.winnowMode = open;
    // The signal's listeners hold the whole interface.
    open.signal.addEventListener('abort', () => {
      own = undefined;
      shared.winnowMode = undefined;
    });
    try {
      await start(open);
    } catch (error) {
      if (open.signal.aborted) return;
      open.abort();
      throw error;
    }
  };
}
