import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { KeepCopies } from '../../features/history/keep-copies.tsx';
import { t } from '../../platform/i18n.ts';
import { pageUrl } from '../../platform/pages.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Switch } from '../../ui/fields.tsx';
import { CommentsSwitch, FilterChoice, FilterOptions } from '../../ui/filter-fields.tsx';
import { useLoaded, useSettings } from '../../ui/hooks.ts';
import { BudgetField, OutputFields } from '../../ui/output-fields.tsx';

function openShortcutSettings(): Promise<unknown> {
  if (import.meta.env.FIREFOX) return browser.commands.openShortcutSettings();
  return browser.tabs.create({ url: 'chrome://extensions/shortcuts' });
}

function Shortcuts(): ComponentChildren {
  const [commands = []] = useLoaded(() => browser.commands.getAll());
  return (
    <Card title={t('shortcuts')}>
      <dl class="shortcuts">
        {commands.map(({ name, description, shortcut }) => (
          <div key={name}>
            <dt>{description || t('pressToolbarButton')}</dt>
            <dd>{shortcut ? <kbd>{shortcut}</kbd> : t('noShortcut')}</dd>
          </div>
        ))}
      </dl>
      <div class="row">
        <Button onClick={openShortcutSettings}>{t('changeShortcuts')}</Button>
      </div>
    </Card>
  );
}

export function GeneralOptions(): ComponentChildren {
  const { settings, save, failure } = useSettings(generalSettings);
  if (!settings) return null;
  const chain = { value: settings, onChange: save };
  return (
    <>
      <NoticeBox notice={failure} />
      <Card title={t('whatToKeep')} hint={t('whatToKeepHint')}>
        <FilterChoice hideLabel {...chain} />
        <FilterOptions {...chain} />
        <CommentsSwitch {...chain} />
        <BudgetField
          value={settings.maxTokens}
          hint={t('tokenBudgetHint')}
          onChange={(maxTokens) => save({ maxTokens })}
        />
      </Card>
      <Card title={t('output')}>
        <OutputFields value={settings} onChange={save} />
      </Card>
      <Card title={t('toolbarButton')}>
        <Switch
          label={t('toolbarCopies')}
          name="toolbar-copies"
          hint={t('toolbarCopiesHint')}
          value={settings.toolbarCopies}
          onChange={(toolbarCopies) => save({ toolbarCopies })}
        />
      </Card>
      <KeepCopies>
        <p>
          <a href={pageUrl('history')}>{t('historyOpen')}</a>
        </p>
      </KeepCopies>
      <Shortcuts />
    </>
  );
}
