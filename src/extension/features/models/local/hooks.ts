import { useEffect, useState } from 'preact/hooks';
import { watchLocalModel } from './calls.ts';

/** Whether the model on this device is on. Undefined until that is known. */
export function useLocalModel(): boolean | undefined {
  const [on, setOn] = useState<boolean>();
  useEffect(() => {
    const mounted = new AbortController();
    void watchLocalModel(setOn, mounted.signal);
    return () => mounted.abort();
  }, []);
  return on;
}
