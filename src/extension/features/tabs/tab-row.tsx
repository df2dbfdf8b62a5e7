import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { plural, t } from '../../platform/i18n.ts';
import { problemNotices } from '../../platform/notice.ts';
import { IconButton } from '../../ui/button.tsx';
import { icons } from '../../ui/icons.ts';
import { roundTokens } from '../../ui/size.ts';
import { isPending, type Row } from './row-source.ts';

interface TabRowProps {
  row: Row;
  ticked: boolean;
  /** Why a tab that was read is not in the document. */
  leftOut: string | undefined;
  onTick(ticked: boolean): void;
  onRetry(): void;
}

/** A plain click goes to the open tab rather than opening another. */
async function goToTab(event: MouseEvent, id: number, url: string): Promise<void> {
  if (id < 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const tab = await browser.tabs.update(id, { active: true }).catch(() => browser.tabs.create({ url }));
  if (tab.windowId !== undefined) await browser.windows.update(tab.windowId, { focused: true });
}

export function TabRow({ row, ticked, leftOut, onTick, onRetry }: TabRowProps): ComponentChildren {
  const { tab, content, failure } = row;
  const metadata = content?.page.metadata;
  const url = metadata?.url || tab.url;
  const title = metadata?.title || tab.title || t('tabsUntitled');
  const state = failure ? 'failed' : isPending(row) ? 'pending' : leftOut ? 'left-out' : 'included';
  const reason = failure?.message ?? (leftOut && t('tabsLeftOut', leftOut));
  return (
    <li class={`tab ${state}`}>
      <input
        type="checkbox"
        aria-label={t('tabsInclude', title)}
        checked={ticked && !failure}
        disabled={Boolean(failure)}
        onChange={(event) => onTick(event.currentTarget.checked)}
      />
      <div>
        <a
          class="title"
          dir="auto"
          target="_blank"
          rel="noreferrer"
          href={/^(?:https?|file):/.test(url) ? url : '#'}
          title={t('tabsShow', title)}
          onClick={(event) => goToTab(event, tab.id, url)}
        >
          {title}
        </a>
        <p class="hint facts">
          <span class="address" dir="ltr">
            {url.replace(/^https?:\/\/(?:www\.)?/, '')}
          </span>
          {metadata && (
            <span class="date">{(metadata.published ?? metadata.modified)?.slice(0, 10) ?? t('tabsNoDate')}</span>
          )}
        </p>
        {reason && <p class="hint reason">{reason}</p>}
        {problemNotices(content?.problems ?? []).map(({ message, details = [] }) => (
          <p key={message} class="hint problem">
            {[message, ...details].join('. ')}
          </p>
        ))}
      </div>
      <span class="hint tokens">
        {content ? plural('tokens', roundTokens(content.tokens)) : !failure && t('tabsWaiting')}
      </span>
      <IconButton small icon={icons.retry} label={t('tabsRetry', title)} disabled={isPending(row)} onClick={onRetry} />
    </li>
  );
}
