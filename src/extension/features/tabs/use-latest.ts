import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { failureNotice, type Notice } from '../../platform/notice.ts';

export interface Latest<Value> {
  /** The last result, which is for older inputs until `fresh`. */
  value?: Value | undefined;
  failure?: Notice | undefined;
  fresh: boolean;
}

/** Gathers keystrokes, and tabs that arrive together, into one run. */
const SETTLE_MS = 40;

/** Runs `work` whenever `inputs` change, and drops the runs that are overtaken. */
export function useLatest<Value>(
  work: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  settleMs = SETTLE_MS,
): Latest<Value> {
  const run = useMemo(() => ({ work }), inputs);
  const [result, setResult] = useState<Omit<Latest<Value>, 'fresh'> & { run: unknown }>();
  useLayoutEffect(() => {
    const job = new AbortController();
    const timer = setTimeout(async () => {
      const outcome = await run.work(job.signal).then(
        (value) => ({ value }),
        (error) => ({ failure: failureNotice(error) }),
      );
      if (!job.signal.aborted) setResult({ ...outcome, run });
    }, settleMs);
    return () => {
      clearTimeout(timer);
      job.abort();
    };
  }, [run]);
  return { value: result?.value, failure: result?.failure, fresh: result?.run === run };
}
