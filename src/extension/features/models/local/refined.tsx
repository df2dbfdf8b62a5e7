import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Searching } from '../../../../filters/query/across-pages.ts';
import type { OnProgress } from '../../../../filters/query/ratings.ts';
import { loadStemmer } from '../../../../text/stemmers.ts';
import { t } from '../../../platform/i18n.ts';
import { Button } from '../../../ui/button.tsx';
import { Progress } from '../../../ui/feedback.tsx';
import { useLatest } from '../../tabs/use-latest.ts';
import { useLocalModel } from './hooks.ts';
import { judgeOnDevice, TYPING_MS } from './judge.ts';

/** A quick search shows no progress. */
const QUIET_MS = 500;

export interface Refined<Value> {
  /** Undefined while the result by words should show: the model is off, still reading, or cancelled. */
  value: Value | undefined;
  /** Progress with Cancel, or nothing. */
  status: ComponentChildren;
}

/** For extension pages: does a search again with the model on this device, whenever `query` or `inputs` change. */
export function useRefined<Value>(
  query: string,
  work: (how: Searching, onProgress: OnProgress) => Promise<Value>,
  inputs: unknown[],
): Refined<Value> {
  const on = useLocalModel();
  const cancel = useMemo(() => new AbortController(), [on, query, ...inputs]);
  const [progress, setProgress] = useState<{ of: AbortController; percent: number }>();
  const { value, fresh } = useLatest(
    async (overtaken) => {
      if (!on || !query.trim()) return undefined;
      const showAt = performance.now() + QUIET_MS;
      const onProgress: OnProgress = (done, total) => {
        if (performance.now() > showAt) setProgress({ of: cancel, percent: Math.floor((100 * done) / total) });
      };
      const signal = AbortSignal.any([overtaken, cancel.signal]);
      return work({ judge: judgeOnDevice(loadStemmer, onProgress), signal }, onProgress);
    },
    [cancel],
    TYPING_MS,
  );
  if (fresh || progress?.of !== cancel) return { value: fresh ? value : undefined, status: null };
  const label = t('localSearching', progress.percent);
  const status = (
    <div id="refining">
      <div class="row">
        <p class="hint count">{label}</p>
        <Button small name="cancel-refining" onClick={() => cancel.abort()}>
          {t('cancel')}
        </Button>
      </div>
      <Progress label={label} done={progress.percent} total={100} />
    </div>
  );
  return { value: undefined, status };
}
