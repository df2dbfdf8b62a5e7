import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { pageUrl } from '../../platform/pages.ts';
import { IconButton } from '../../ui/button.tsx';
import { icons } from '../../ui/icons.ts';

/** Opening a tab clears the selection of tabs, so the page is told what it was. */
async function openTabsPage(windowId: number): Promise<void> {
  const selected = await browser.tabs.query({ windowId, highlighted: true });
  const search = new URLSearchParams({ window: String(windowId), selected: selected.map(({ id }) => id).join() });
  await browser.tabs.create({ url: pageUrl('tabs', `?${search}`) });
  window.close();
}

export function TabsPopup({ tab, attempt }: PopupProps): ComponentChildren {
  return (
    <IconButton
      name="tabs"
      icon={icons.tabs}
      label={t('tabsOpen')}
      onClick={() => attempt(() => openTabsPage(tab.windowId))}
    />
  );
}
