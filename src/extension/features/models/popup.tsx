import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { openOptions } from '../../platform/pages.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CutOff } from '../../ui/cut-off.tsx';
import { Progress } from '../../ui/feedback.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { AskPanel } from './ask-panel.tsx';
import type { JobStatus } from './calls.ts';
import { useJobStatus } from './job-status.ts';
import { useLocalModel } from './local/hooks.ts';
import './models.css';
import { modelsSettings } from './settings.ts';
import { modelsTab } from './tab.ts';
import { describeUsage, describeWaiting } from './wording.ts';

export function ModelsPopup(props: PopupProps): ComponentChildren {
  const { tab, preview, attempt, report, openPanel } = props;
  const { settings, save } = useSettings(modelsSettings);
  const status = useJobStatus(tab.id, Boolean(preview && (settings?.chat || settings?.embeddings)), report);
  const local = useLocalModel();
  const step = preview?.model;
  const clear = (): void => {
    report(undefined);
    attempt(() => modelsTab(tab.id).clear());
  };

  const typedOver = step?.type === 'semantic' && Boolean(preview?.recipe.query.trim());
  useEffect(() => void (typedOver && clear()), [typedOver]);

  if (status?.running) return <Running status={status} cancel={() => attempt(() => modelsTab(tab.id).cancel())} />;
  const open = (): void => {
    report(undefined);
    openPanel(t('modelsAsk'), AskPanel);
  };
  const wordsFallShort = preview?.problems.some(({ code }) => code === 'no-match' || code === 'weak-match');
  if (!step && local === false && wordsFallShort && !settings?.embeddings) {
    const setUp = (): void => attempt(() => openOptions('models'));
    return (
      <Button kind="quiet" small id="offer-local-model" icon={icons.sparkle} onClick={setUp}>
        {t('localOffer')}
      </Button>
    );
  }
  if (!step) {
    return (
      <Button kind="quiet" small id="ask-model" icon={icons.sparkle} onClick={open}>
        {t('modelsAsk')}
      </Button>
    );
  }
  const text = step.type === 'llm' ? step.instruction : step.query;
  return (
    <div class="wide model-strip" id="model-step">
      <div class="model-line">
        <Button kind="quiet" small id="ask-model" class="model-text" icon={icons.sparkle} title={text} onClick={open}>
          <span dir="auto">{text}</span>
        </Button>
        <IconButton icon={icons.close} label={t('modelsRemoveStep')} id="remove-model" onClick={clear} />
      </div>
      {step.type === 'llm' && status?.task.text === text && <p class="hint">{describeUsage(status.progress)}</p>}
      {step.type === 'semantic' && settings && (
        <CutOff
          name="similarity"
          min={0.05}
          max={0.95}
          value={settings.threshold}
          onChange={(threshold) =>
            attempt(() => Promise.all([save({ threshold }), modelsTab(tab.id).setThreshold(threshold)]))
          }
        />
      )}
    </div>
  );
}

function Running({ status, cancel }: { status: JobStatus; cancel(): void }): ComponentChildren {
  const { destination, progress } = status;
  const label = describeWaiting(destination, progress);
  return (
    <div class="wide model-strip" id="model-progress">
      <div class="model-line">
        <div role="status">
          <p>{label}</p>
          <p class="hint">{describeUsage(progress)}</p>
        </div>
        <Button small id="cancel-model" onClick={cancel}>
          {t('cancel')}
        </Button>
      </div>
      <Progress label={label} done={progress?.done || undefined} total={progress?.total} />
    </div>
  );
}
