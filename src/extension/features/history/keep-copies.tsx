import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Switch } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';

/** In the options and on the history page. */
export function KeepCopies({ children }: { children?: ComponentChildren }): ComponentChildren {
  const { settings = generalSettings.defaults, save, failure } = useSettings(generalSettings);
  return (
    <Card title={t('historyKeptTitle')} hint={t('historyKeptHint')}>
      <Switch
        label={t('historyKeepCopies')}
        name="keep-copies"
        value={settings.keepCopies}
        onChange={(keepCopies) => save({ keepCopies })}
      />
      <NoticeBox notice={failure} />
      {children}
    </Card>
  );
}
