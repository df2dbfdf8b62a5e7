import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { PopupProps } from '../../pages/popup/props.ts';
import { usePopupDraft } from '../../platform/drafts.ts';
import { t } from '../../platform/i18n.ts';
import { openOptions } from '../../platform/pages.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Segmented, Switch, TextField } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { modelsWorker, type Task } from './calls.ts';
import { watchTab } from './job-status.ts';
import { useLocalModel } from './local/hooks.ts';
import { type Connection, modelsSettings } from './settings.ts';
import { destinationOf, savedInstructions } from './wording.ts';

const TYPES = ['llm', 'semantic'] as const;

/** Nothing here sends anything until the form is submitted. */
export function AskPanel(props: PopupProps): ComponentChildren {
  const { tab, preview, attempt, closePanel } = props;
  const { settings, save, failure } = useSettings(modelsSettings);
  const local = useLocalModel();
  const step = preview?.model;
  const [chosenType, setType] = useState<Task['type'] | undefined>(step?.type);
  const [text, changeText] = usePopupDraft(
    'model',
    tab,
    step ? (step.type === 'llm' ? step.instruction : step.query) : '',
  );
  const setText = (typed: string): void => changeText(() => typed);
  const form = useRef<HTMLFormElement>(null);
  const focusText = (): void => form.current?.querySelector('textarea')?.focus();
  useEffect(focusText, [Boolean(settings)]);
  if (!settings) return null;

  const type = chosenType ?? (settings.embeddings && !settings.chat ? 'semantic' : 'llm');
  const connection = type === 'llm' ? settings.chat : settings.embeddings;
  const typed = text.trim();
  const saved = savedInstructions(settings);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!typed || !connection) return;
    attempt(async () => {
      await watchTab(tab.id);
      await modelsWorker.start({ tabId: tab.id, task: { type, text: typed } });
      closePanel();
    });
  };
  const submitOnEnter = (event: KeyboardEvent): void => {
    const inText = event.target instanceof HTMLTextAreaElement;
    if (inText && event.key === 'Enter' && !event.shiftKey && !event.isComposing) submit(event);
  };

  return (
    <form ref={form} class="stack" onSubmit={submit} onKeyDown={submitOnEnter}>
      <Segmented<Task['type']>
        label={t('modelsHow')}
        name="model-task"
        hideLabel
        choices={TYPES.map((value) => ({ value, label: t(`modelsType_${value}`) }))}
        value={type}
        onChange={setType}
      />
      {connection ? (
        <>
          <TextField
            label={t(`modelsField_${type}`)}
            placeholder={t(`modelsPlaceholder_${type}`)}
            name="model-text"
            rows={3}
            value={text}
            onChange={setText}
          />
          {type === 'llm' && (
            <fieldset class="model-saved" aria-label={t('modelsSaved')}>
              {saved.map((instruction) => (
                <Button
                  key={instruction}
                  kind="quiet"
                  small
                  class="model-text"
                  title={instruction}
                  onClick={() => {
                    setText(instruction);
                    focusText();
                  }}
                >
                  <span dir="auto">{instruction}</span>
                </Button>
              ))}
              {typed && !saved.includes(typed) && (
                <Button
                  kind="quiet"
                  small
                  id="save-instruction"
                  icon={icons.plus}
                  onClick={() => save({ instructions: [...saved, typed] })}
                >
                  {t('modelsSaveInstruction')}
                </Button>
              )}
            </fieldset>
          )}
          <WholePageSwitch {...props} />
          <p class="model-destination" id="model-destination">
            {describeSending(connection, preview)}
          </p>
          <Button kind="primary" type="submit" id="send-to-model" icon={icons.sparkle} disabled={!typed}>
            {t(`modelsSubmit_${type}`)}
          </Button>
        </>
      ) : (
        <>
          <p class="hint">{t(type === 'semantic' && local ? 'localInSearchBox' : `modelsOff_${type}`)}</p>
          <Button kind="primary" id="set-up-model" onClick={() => attempt(() => openOptions('models'))}>
            {t('modelsSetUp')}
          </Button>
        </>
      )}
      <NoticeBox notice={failure} />
    </form>
  );
}

function isWholePage(preview: PopupProps['preview']): boolean {
  return preview?.recipe.filters.every(({ type }) => type === 'none') ?? false;
}

function WholePageSwitch({ preview, update }: PopupProps): ComponentChildren {
  const [before] = useState(isWholePage(preview) ? undefined : preview?.recipe.filters);
  if (preview?.recipe.scope !== 'page') return null;
  return (
    <Switch
      label={t('modelsWholePage')}
      name="whole-page"
      value={isWholePage(preview)}
      onChange={(whole) =>
        update({ filters: whole ? [{ type: 'none' }] : (before ?? generalSettings.defaults.filters) })
      }
    />
  );
}

function describeSending(connection: Connection, preview: PopupProps['preview']): string {
  if (connection.preset === 'browser') return t('modelsStaysHere');
  const extent = preview?.recipe.scope === 'selection' ? 'selection' : isWholePage(preview) ? 'page' : 'kept';
  const model = connection.model ? ` (${connection.model})` : '';
  return t(`modelsSends_${extent}`, destinationOf(connection) + model);
}
