import type { ComponentChildren } from 'preact';
import { KeepCopies } from '../../features/history/keep-copies.tsx';
import { t } from '../../platform/i18n.ts';
import { pageUrl } from '../../platform/pages.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Switch } from '../../ui/fields.tsx';
import { CommentsSwitch, FilterChoice, FilterOptions } from '../../ui/filter-fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { BudgetField, OutputFields } from '../../ui/output-fields.tsx';
import { ChangeShortcuts, Keys, useShortcuts } from '../../ui/shortcuts.tsx';

function Shortcuts(): ComponentChildren {
  const shortcuts = useShortcuts().toSorted((one, other) => Number(!one.shortcut) - Number(!other.shortcut));
  return (
    <Card title={t('shortcuts')}>
      <dl class="shortcuts">
        {shortcuts.map((shortcut) => (
          <div key={shortcut.name}>
            <dt>{shortcut.description || t('pressToolbarButton')}</dt>
            <dd>
              <Keys shortcut={shortcut} />
            </dd>
          </div>
        ))}
      </dl>
      <div class="row">
        <ChangeShortcuts />
        <a href={pageUrl('welcome')}>{t('welcomeOpen')}</a>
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
        <div class="row">
          <a href={pageUrl('history')}>{t('historyOpen')}</a>
        </div>
      </KeepCopies>
      <Shortcuts />
    </>
  );
}
