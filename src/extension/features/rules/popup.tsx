import type { ComponentChildren } from 'preact';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { openOptions } from '../../platform/pages.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { rulesTab } from './calls.ts';
import { describeRule } from './describe.ts';
import { PlanForm } from './plan-form.tsx';
import './plan-form.css';
import type { Notice } from '../../platform/notice.ts';
import { sameFilters } from '../../platform/settings/recipe.ts';
import { closestRule, rulesSettings } from './settings.ts';
import { siteOf } from './site.ts';

function RememberPanel({ tab, preview, report, closePanel }: PopupProps): ComponentChildren {
  const onDone = (saved?: Notice): void => {
    report(saved);
    closePanel();
  };
  return <PlanForm rules={rulesTab(tab.id)} revision={preview?.revision} onDone={onDone} />;
}

export function RulesPopup({ tab, preview, attempt, openPanel }: PopupProps): ComponentChildren {
  const { settings } = useSettings(rulesSettings);
  const general = useSettings(generalSettings).settings;
  if (!settings || !general || !preview || preview.recipe.scope !== 'page' || !siteOf(tab.url)) return null;
  const rule = closestRule(settings.sites, tab.url);
  const isUnchanged =
    sameFilters(rule?.filters ?? general.filters, preview.recipe.filters) && preview.corrections === 0;
  return rule && isUnchanged ? (
    <Button
      id="site-rule"
      kind="quiet"
      small
      icon={icons.check}
      title={describeRule(rule)}
      onClick={() => attempt(() => openOptions('rules').then(() => window.close()))}
    >
      {t('ruleInUse')}
    </Button>
  ) : (
    <Button id="remember" kind="quiet" small onClick={() => openPanel(t('ruleRemember'), RememberPanel)}>
      {t('ruleRemember')}
    </Button>
  );
}
