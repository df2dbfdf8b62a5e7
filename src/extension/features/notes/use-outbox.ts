import { useEffect, useState } from 'preact/hooks';
import type { Entry } from '../../../destinations/outbox.ts';
import { notesWorker, OUTBOX_CHANNEL } from './calls.ts';

const WATCH_MS = 2000;

export function useOutbox(): Entry[] {
  const [entries, setEntries] = useState<Entry[]>([]);
  const sending = entries.some(({ state }) => state === 'sending');
  useEffect(() => {
    // If the worker stops before it answers, the next look starts it again.
    const look = (): void => void notesWorker.outbox().then(setEntries, () => undefined);
    const channel = new BroadcastChannel(OUTBOX_CHANNEL);
    channel.onmessage = look;
    look();
    // A worker that is stopped mid-send announces nothing.
    const watch = sending ? setInterval(look, WATCH_MS) : undefined;
    return () => {
      channel.close();
      clearInterval(watch);
    };
  }, [sending]);
  return entries;
}
