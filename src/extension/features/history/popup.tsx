import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { whatIsMissing } from '../../../page/problem.ts';
import type { PopupProps, PopupTab } from '../../pages/popup/props.ts';
import { plural, t } from '../../platform/i18n.ts';
import { pageUrl } from '../../platform/pages.ts';
import { IconButton } from '../../ui/button.tsx';
import { useLoaded } from '../../ui/hooks.ts';
import { Icon } from '../../ui/icon.tsx';
import { historyIcons } from './icons.ts';
import { entriesOfPage } from './store/clips.ts';
import { dayOf, fateOf } from './wording.ts';
import './popup.css';

/** Firefox gives a private window's pages a storage of their own, which is empty. */
async function openHistory({ incognito }: PopupTab, search = ''): Promise<void> {
  const url = pageUrl('history', search && `?${new URLSearchParams({ search })}`);
  await (incognito ? browser.windows.create({ url, incognito: false }) : browser.tabs.create({ url }));
  window.close();
}

export function HistoryPopup({ tab, attempt }: PopupProps): ComponentChildren {
  return (
    <IconButton
      name="history"
      icon={historyIcons.clock}
      label={t('historyTitle')}
      onClick={() => attempt(() => openHistory(tab))}
    />
  );
}

/** The last time that this page was clipped. A note that arrived counts before a later copy or a failed send. */
export function ClippedBefore({ tab, attempt }: PopupProps): ComponentChildren {
  // The history page names a fault of the store. Here it would only stand in the way of a copy.
  const [entries = []] = useLoaded(async () =>
    tab.url && !tab.incognito ? entriesOfPage(tab.url).catch(() => []) : [],
  );
  const clips = entries.filter(({ kind }) => kind !== 'marks');
  const shown = clips.find(({ delivery }) => delivery && delivery.state !== 'unsent') ?? clips[0];
  if (!shown) return null;
  const partial = whatIsMissing(shown.problems) ? t('historyInPart') : '';
  const others = clips.length > 1 ? plural('historyOtherClips', clips.length - 1) : '';
  const text = [t('historyClippedBefore', dayOf(shown)), fateOf(shown), partial, others].filter(Boolean).join(' · ');
  const show = (): void => attempt(() => openHistory(tab, `page:"${new URL(tab.url).href.replaceAll('"', '%22')}"`));
  return (
    <button type="button" class="clipped-before" title={text} onClick={show}>
      <Icon path={historyIcons.clock} />
      <span>{text}</span>
    </button>
  );
}
