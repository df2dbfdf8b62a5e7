import pLimit from 'p-limit';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { toProblem } from '../../platform/notice.ts';
import { listTabs, type OpenTab, readTab, type TabContent, type TabScope } from './read-tab.ts';

/** With neither content nor failure, the tab is still to be read. */
export interface Row {
  tab: OpenTab;
  content?: TabContent;
  failure?: Problem;
}

export interface Rows {
  /** Undefined until the tabs are listed. */
  rows: Row[] | undefined;
  readAll(): void;
  readOne(tab: OpenTab): void;
  cancel(): void;
}

const AT_ONCE = 6;
/** After this a slow tab gives its turn to the next, though it is still waited for. */
const TURN_MS = 1000;

export const isPending = (row: Row): boolean => !row.content && !row.failure;

/** The tabs in scope, filled in as they are read. */
export function useRows(scope: TabScope): Rows {
  const [rows, setRows] = useState<Row[]>();
  const job = useRef(new AbortController());
  const put = (row: Row): void => setRows((all) => all?.map((old) => (old.tab.id === row.tab.id ? row : old)));

  function restart(): AbortSignal {
    job.current.abort();
    job.current = new AbortController();
    return job.current.signal;
  }

  async function fill(tab: OpenTab, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const row = await readTab(tab.id).then(
      (content): Row => ({ tab, content }),
      (error): Row => ({ tab, failure: toProblem(error) }),
    );
    if (!signal.aborted) put(row);
  }

  async function readAll(): Promise<void> {
    const signal = restart();
    const tabs = await listTabs(scope);
    if (signal.aborted) return;
    setRows(tabs.map((tab) => ({ tab })));
    const limit = pLimit(AT_ONCE);
    for (const tab of tabs) {
      void limit(() => Promise.race([fill(tab, signal), new Promise((resolve) => setTimeout(resolve, TURN_MS))]));
    }
  }

  useEffect(() => {
    void readAll();
    return () => job.current.abort();
  }, [scope]);

  return {
    rows,
    readAll,
    readOne(tab) {
      put({ tab });
      void fill(tab, job.current.signal);
    },
    cancel() {
      restart();
      const failure = { code: 'cancelled', message: t('tabsCancelled') };
      setRows((all) => all?.map((row) => (isPending(row) ? { ...row, failure } : row)));
    },
  };
}
