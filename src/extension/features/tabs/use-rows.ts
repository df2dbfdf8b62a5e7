import { useEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';
import { toProblem } from '../../platform/notice.ts';
import type { OpenTab } from './read-tab.ts';
import { isPending, type Row, type RowSource } from './row-source.ts';

export interface Rows {
  /** Undefined until the first are listed. */
  rows: Row[] | undefined;
  readAll(): void;
  readOne(tab: OpenTab): void;
  cancel(): void;
}

/** Never throws: a page that cannot be read gives a row that says why. */
export function readRow(source: Pick<RowSource, 'read'>, tab: OpenTab, signal: AbortSignal): Promise<Row> {
  return source.read(tab, signal).then(
    (content) => ({ tab, content }),
    (error) => ({ tab, failure: toProblem(error) }),
  );
}

/** A source's rows, filled in as they are read. */
export function useRows(source: RowSource): Rows {
  const [rows, setRows] = useState<Row[]>();
  const job = useRef(new AbortController());

  function restart(): AbortSignal {
    job.current.abort();
    job.current = new AbortController();
    return job.current.signal;
  }

  function put(changed: Row[], signal: AbortSignal): void {
    if (signal.aborted) return;
    setRows((all = []) => {
      const merged = [...new Map([...all, ...changed].map((row) => [row.tab.id, row])).values()];
      return source.compare ? merged.sort(source.compare) : merged;
    });
  }

  function readAll(): void {
    const signal = restart();
    setRows(undefined);
    void source.readAll((changed) => put(changed, signal), signal);
  }

  useEffect(() => {
    readAll();
    return () => job.current.abort();
  }, [source]);

  return {
    rows,
    readAll,
    readOne(tab) {
      const { signal } = job.current;
      put([{ tab }], signal);
      void readRow(source, tab, signal).then((row) => put([row], signal));
    },
    cancel() {
      restart();
      const failure = { code: 'cancelled', message: t('tabsCancelled') };
      setRows((all) => all?.map((row) => (isPending(row) ? { ...row, failure } : row)));
    },
  };
}
