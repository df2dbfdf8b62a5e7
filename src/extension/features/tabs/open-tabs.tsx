import pLimit from 'p-limit';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { pause } from '../../../http/retry.ts';
import { plural, t } from '../../platform/i18n.ts';
import { Segmented } from '../../ui/fields.tsx';
import { listTabs, type OpenTab, readTab, selectedIds, type TabScope } from './read-tab.ts';
import type { RowSource } from './row-source.ts';
import { readRow } from './use-rows.ts';
import { Workbench } from './workbench.tsx';

const AT_ONCE = 6;
/** After this a slow tab gives its turn to the next, though it is still waited for. */
const TURN_MS = 1000;

function tabsIn(scope: TabScope): RowSource {
  const source: RowSource = {
    wording: {
      list: t('tabsList'),
      query: t('tabsQuery'),
      send: t('tabsSend'),
      duplicate: t('tabsDuplicate'),
      progress: (done, total) => t('tabsProgress', done, total),
      size: (count, amount) => plural('tabsSize', count, amount),
    },
    async readAll(show, signal) {
      const [tabs, onShow] = await Promise.all([listTabs(scope), browser.tabs.query({ active: true })]);
      show(tabs.map((tab) => ({ tab })));
      const limit = pLimit(AT_ONCE);
      // A tab on show may be scrolled through, at a frame a second in a covered window. The others are read meanwhile.
      const isOnShow = (tab: OpenTab): number => Number(onShow.some(({ id }) => id === tab.id));
      for (const tab of tabs.toSorted((a, b) => isOnShow(b) - isOnShow(a))) {
        const fill = async (): Promise<void> => show(signal.aborted ? [] : [await readRow(source, tab, signal)]);
        void limit(() => Promise.race([fill(), pause(TURN_MS)]));
      }
    },
    read: ({ id }) => readTab(id),
    lacks(rows) {
      const unread = rows.filter(({ content }) => !content).length;
      const [message, missing] = [plural('tabsNotRead', unread), plural('unreadTabs', unread)];
      return unread > 0 ? [{ code: 'tabs-unread', message, missing }] : [];
    },
  };
  return source;
}

export function OpenTabs(): ComponentChildren {
  const [scope, setScope] = useState<TabScope>(selectedIds.length > 1 ? 'selected' : 'window');
  const source = useMemo(() => tabsIn(scope), [scope]);
  const scopes = [
    { value: 'selected' as const, label: t('tabsScopeSelected', selectedIds.length) },
    { value: 'window' as const, label: t('tabsScopeWindow') },
  ];
  return (
    <Workbench source={source} hasFilter>
      {selectedIds.length > 1 && (
        <Segmented
          label={t('tabsScope')}
          name="scope"
          choices={scopes}
          value={scope}
          onChange={(chosen: TabScope) => setScope(chosen)}
        />
      )}
    </Workbench>
  );
}
