import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { useSettings, useTabState } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { Backup } from './backup.tsx';
import { describeRule } from './describe.ts';
import { type Edit, RuleEditor, startEdit } from './editor.tsx';
import { deleteRule, emptyRule, type Rule, rulesSettings, saveRule } from './settings.ts';
import { useUndoable } from './undo.tsx';
import './rules.css';

function RuleList({ rules }: { rules: Rule[] }): ComponentChildren {
  const [edit, setEdit] = useTabState<Edit>('rule-edit');
  const { run, outcome } = useUndoable();
  const edited = rules.find(({ site }) => site === edit?.before.site);
  const editor = edit && (
    <RuleEditor
      draft={edit.draft}
      taken={rules.filter((rule) => rule !== edited).map(({ site }) => site)}
      onChange={(change) => setEdit((last) => last && { ...last, draft: { ...last.draft, ...change } })}
      onCancel={() => setEdit(undefined)}
      onSave={(rule) =>
        run(async () => {
          await saveRule(edit.before, rule);
          setEdit(undefined);
          return { tone: 'success', message: t('ruleSaved', rule.site) };
        })
      }
    />
  );
  const remove = (rule: Rule): Promise<void> =>
    run(async () => {
      await deleteRule(rule.site);
      const undo = (): Promise<void> => saveRule(emptyRule(rule.site), rule);
      return { tone: 'success', message: t('ruleDeleted', rule.site), undo };
    });
  const summary = (rule: Rule): ComponentChildren => (
    <div class="rule-summary">
      <div>
        <h3>
          <bdi dir="ltr">{rule.site}</bdi>
        </h3>
        <p class="hint">{describeRule(rule)}</p>
      </div>
      <Button
        small
        aria-label={t('ruleEditFor', rule.site)}
        disabled={edit !== undefined}
        onClick={() => setEdit(startEdit(rule))}
      >
        {t('ruleEdit')}
      </Button>
      <IconButton icon={icons.trash} label={t('ruleDeleteFor', rule.site)} onClick={() => remove(rule)} />
    </div>
  );
  return (
    <Card title={t('rulesTitle')} hint={t('rulesHint')}>
      {rules.length > 0 && (
        <ul class="rules">
          {rules
            .toSorted((first, second) => first.site.localeCompare(second.site))
            .map((rule) => (
              <li key={rule.site}>{rule === edited ? editor : summary(rule)}</li>
            ))}
        </ul>
      )}
      {edit && !edited ? (
        editor
      ) : (
        <div class="row">
          <Button
            id="add-rule"
            icon={icons.plus}
            disabled={edit !== undefined}
            onClick={() => setEdit(startEdit(emptyRule('')))}
          >
            {t('ruleAdd')}
          </Button>
        </div>
      )}
      {outcome}
    </Card>
  );
}

export function RulesOptions(): ComponentChildren {
  const { settings } = useSettings(rulesSettings);
  return (
    settings && (
      <>
        <RuleList rules={settings.sites} />
        <Backup />
      </>
    )
  );
}
