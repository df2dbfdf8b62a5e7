import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox, Progress } from '../../ui/feedback.tsx';
import { TextField } from '../../ui/fields.tsx';
import { icons } from '../../ui/icons.ts';
import type { PageFilterState } from './use-page-filter.ts';

export function FaultPlace({ text, fault }: Pick<PageFilterState, 'text' | 'fault'>): ComponentChildren {
  if (!fault) return null;
  return (
    <code class="fault-place" dir="ltr">
      {text.slice(0, fault.start)}
      <mark>{text.slice(fault.start, fault.end)}</mark>
      {text.slice(fault.end)}
    </code>
  );
}

export function FilterField({ state }: { state: PageFilterState }): ComponentChildren {
  const { text, fault, awaitsConsentFor } = state;
  return (
    <>
      <TextField
        label={t('tabsFilter')}
        name="page-filter"
        code
        placeholder={t('tabsFilterPlaceholder')}
        hint={t('tabsFilterHint')}
        error={fault?.message}
        value={text}
        onChange={state.setText}
      />
      <FaultPlace text={text} fault={fault} />
      <NoticeBox notice={state.failure} />
      {awaitsConsentFor && (
        <div class="row">
          <Button name="consent" icon={icons.sparkle} onClick={state.consent}>
            {t('tabsSendToModel', awaitsConsentFor)}
          </Button>
          <p class="hint">{t('tabsNeedsModel')}</p>
        </div>
      )}
      {state.busy && <Progress label={t('tabsAskingModel')} />}
    </>
  );
}
