import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Switch } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { AppearanceFields, appearanceAttributes } from './appearance.tsx';
import { readerSettings } from './settings.ts';
import './styles/themes.css';
import './styles/sample.css';

export function ReaderOptions(): ComponentChildren {
  const { settings, save, failure } = useSettings(readerSettings);
  if (!settings) return null;
  return (
    <>
      <NoticeBox notice={failure} />
      <Card title={t('readerAppearance')} hint={t('readerAppearanceHint')}>
        <AppearanceFields value={settings} onChange={save} />
        <Switch
          label={t('readerShowOutline')}
          name="outline"
          value={settings.outline}
          onChange={(outline) => save({ outline })}
        />
        <p class="reader-sample" {...appearanceAttributes(settings)}>
          {t('readerSample')}
        </p>
        <div class="row">
          <Button onClick={() => save(readerSettings.defaults)}>{t('readerReset')}</Button>
        </div>
      </Card>
    </>
  );
}
