import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { sayList, t } from '../../platform/i18n.ts';
import { damagedSettings } from '../../platform/settings/all.ts';
import { NoticeBox } from '../../ui/feedback.tsx';

/** Names the stored settings that could not be read. */
export function DamageReport(): ComponentChildren {
  const [fields, setFields] = useState<string[]>([]);
  useEffect(() => {
    const check = (): void => void damagedSettings().then(setFields);
    check();
    browser.storage.onChanged.addListener(check);
  }, []);
  return (
    fields.length > 0 && (
      <NoticeBox notice={{ tone: 'warning', message: t('damagedSettings', sayList(fields, 'comma')) }} />
    )
  );
}
