import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../platform/i18n.ts';
import { Button } from './button.tsx';
import { NoticeBox } from './feedback.tsx';

export type Shortcut = browser.Commands.Command;

/** The keys as the browser has bound them. They are read again when the user comes back from changing them. */
export function useShortcuts(): Shortcut[] {
  const [shortcuts, setShortcuts] = useState<Shortcut[]>([]);
  useEffect(() => {
    const mounted = new AbortController();
    const read = (): void => void browser.commands.getAll().then(setShortcuts);
    read();
    window.addEventListener('focus', read, { signal: mounted.signal });
    document.addEventListener('visibilitychange', read, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);
  return shortcuts;
}

export function Keys({ shortcut: { shortcut } }: { shortcut: Shortcut }): ComponentChildren {
  return shortcut ? <kbd dir="ltr">{shortcut}</kbd> : <span class="hint">{t('noShortcut')}</span>;
}

function openShortcutSettings(): Promise<unknown> {
  if (import.meta.env.FIREFOX) return browser.commands.openShortcutSettings();
  return browser.tabs.create({ url: 'chrome://extensions/shortcuts' });
}

export function ChangeShortcuts(): ComponentChildren {
  return <Button onClick={openShortcutSettings}>{t('changeShortcuts')}</Button>;
}

/** Names the commands that should have keys and have none, as when another extension had them first. */
export function UnassignedShortcuts({ shortcuts }: { shortcuts: Shortcut[] }): ComponentChildren {
  const { commands = {} } = browser.runtime.getManifest();
  const details = shortcuts
    .filter(({ name = '', shortcut }) => !shortcut && commands[name]?.suggested_key)
    .map(({ description = '' }) => description);
  return details.length > 0 && <NoticeBox notice={{ tone: 'warning', message: t('shortcutsUnassigned'), details }} />;
}
