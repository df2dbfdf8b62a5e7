import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { plural, t } from '../../platform/i18n.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Switch } from '../../ui/fields.tsx';
import { focusOnce, useAction } from '../../ui/hooks.ts';
import type { Plan, Reach } from './calls.ts';

interface PlanFormProps {
  rules: { plan(reach: Reach): Promise<Plan>; remember(reach: Reach): Promise<Notice> };
  /** Of the view that the plan is for. */
  revision: number | undefined;
  /** With what was saved, or with nothing if the user backs out. */
  onDone(saved?: Notice): void;
}

/** Shows what Remember will store, and stores it when told to. */
export function PlanForm({ rules, revision, onDone }: PlanFormProps): ComponentChildren {
  const [alike, setAlike] = useState(false);
  const [shown, show] = useState<{ plan?: Plan; failure?: Notice; alike?: boolean }>({});
  const saving = useAction();
  useEffect(() => {
    let isCurrent = true;
    void rules
      .plan({ alike })
      .then(
        (plan) => ({ plan, alike }),
        (error) => ({ failure: failureNotice(error) }),
      )
      .then((answer) => isCurrent && show(answer));
    return () => {
      isCurrent = false;
    };
  }, [alike, revision]);
  const save = (): Promise<void> =>
    saving.run(async () => void onDone(await rules.remember({ alike: shown.alike ?? false })));

  const { plan, failure } = shown;
  const isEmpty = !plan?.steps.length;
  return (
    <section class="plan stack" aria-label={t('ruleRemember')}>
      {plan && <p role="status">{isEmpty ? t('ruleNothingNew') : t('rulePlan', plan.site)}</p>}
      {!isEmpty && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul tabIndex={0}>
          {plan.steps.map(({ action, blocks }) => (
            <li key={action}>
              {action}
              {blocks && <p class="hint">{blocks}</p>}
            </li>
          ))}
        </ul>
      )}
      {plan?.canWiden && (
        <Switch label={t('ruleAlike')} hint={t('ruleAlikeHint')} name="alike" value={alike} onChange={setAlike} />
      )}
      <NoticeBox notice={plan?.missed ? { tone: 'warning', message: plural('ruleMissed', plan.missed) } : undefined} />
      <NoticeBox notice={saving.notice ?? failure} />
      <div class="row">
        {!isEmpty && (
          <Button id="save-rule" kind="primary" small ref={focusOnce} disabled={saving.busy} onClick={save}>
            {t('ruleSave')}
          </Button>
        )}
        <Button id="cancel-rule" small onClick={() => onDone()}>
          {t('cancel')}
        </Button>
      </div>
    </section>
  );
}
