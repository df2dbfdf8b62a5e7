import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { isLocalHost } from '../../../http/address.ts';
import type { PresetId } from '../../../page/options.ts';
import { builtInAvailability } from '../../../providers/browser.ts';
import { PRESET_IDS, PRESETS } from '../../../providers/presets.ts';
import { useDraft } from '../../platform/drafts.ts';
import { plural, t } from '../../platform/i18n.ts';
import type { Notice } from '../../platform/notice.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox, Progress } from '../../ui/feedback.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { useAction } from '../../ui/hooks.ts';
import { type Draft, listModels, saveConnection, testConnection, tidyConnection, turnOff } from './set-up.ts';
import type { Connection, Role } from './settings.ts';
import { storedKey } from './stored.ts';

function draftFor(preset: PresetId, role: Role, saved: Connection | null): Draft {
  if (preset === saved?.preset) return { ...saved, key: '' };
  const { baseUrl = '', embeddingModel = '' } = PRESETS[preset];
  return { preset, baseUrl, model: role === 'embeddings' ? embeddingModel : '', key: '' };
}

/** Null while the address is half typed. */
function addressOf(draft: Draft | undefined): URL | null {
  try {
    return draft ? new URL(tidyConnection(draft).baseUrl) : null;
  } catch {
    return null;
  }
}

function useOfferedPresets(role: Role, saved: Connection | null): PresetId[] {
  const [builtIn, setBuiltIn] = useState(saved?.preset === 'browser');
  useEffect(() => void builtInAvailability().then((state) => state === 'unavailable' || setBuiltIn(true)), []);
  return PRESET_IDS.filter((id) =>
    role === 'embeddings' ? PRESETS[id].embeddingModel !== undefined : id !== 'browser' || builtIn,
  );
}

/** Leaving the page, cancels it too. */
function useCancellableAction() {
  const action = useAction();
  const latest = useRef<AbortController>(undefined);
  const cancel = (): void => latest.current?.abort();
  useEffect(() => {
    window.addEventListener('pagehide', cancel);
    return () => {
      window.removeEventListener('pagehide', cancel);
      cancel();
    };
  }, []);
  const run = (work: (signal: AbortSignal) => Promise<Notice | undefined>): Promise<void> => {
    const stop = new AbortController();
    latest.current = stop;
    return action.run(() => work(stop.signal).finally(() => (latest.current = undefined)));
  };
  return { ...action, run, cancel };
}

export function ConnectionForm({ role, saved }: { role: Role; saved: Connection | null }): ComponentChildren {
  const [preset, setPreset] = useDraft<PresetId | 'off'>(role, saved?.preset ?? 'off');
  // Each service has its own, so that a look at another loses nothing.
  const [draft, setDraft] = useDraft(`${role} ${preset}`, preset === 'off' ? undefined : draftFor(preset, role, saved));
  const [models, setModels] = useState<string[]>([]);
  const [hasKey, setHasKey] = useState(false);
  const [downloaded, setDownloaded] = useState<number>();
  const { run, cancel, busy, notice } = useCancellableAction();
  const presets = useOfferedPresets(role, saved);
  const listId = useId();
  const address = addressOf(draft);
  useEffect(
    () => void storedKey(role, address?.href ?? '').then((key) => setHasKey(Boolean(key))),
    [address?.origin, busy],
  );

  const choose = (chosen: PresetId | 'off'): void => {
    setModels([]);
    setPreset(() => chosen);
    void run(async (): Promise<Notice | undefined> => {
      if (chosen !== 'off' || !saved) return undefined;
      await turnOff(role);
      return { tone: 'info', message: t('modelsTurnedOff') };
    });
  };
  const list = (typed: Draft): Promise<void> =>
    run(async (signal) => {
      const found = await listModels(role, typed, signal);
      setModels(found);
      return { tone: 'info', message: found.length > 0 ? plural('modelsFound', found.length) : t('modelsNoneFound') };
    });
  const saveAndTest = (event: Event): void => {
    event.preventDefault();
    if (!draft || busy) return;
    void run(async (signal) => {
      const tidy = await saveConnection(role, draft, setDownloaded, signal).finally(() => setDownloaded(undefined));
      setDraft(() => ({ ...tidy, key: '' }));
      return testConnection(role, signal);
    });
  };
  const field = (name: 'baseUrl' | 'key' | 'model') => ({
    name: `${role}-${name}`,
    value: draft?.[name] ?? '',
    onChange: (value: string) => setDraft((typed) => typed && { ...typed, [name]: value }),
  });

  const isSaved =
    !draft?.key && (['preset', 'baseUrl', 'model'] as const).every((name) => draft?.[name] === saved?.[name]);
  const unencrypted = address?.protocol === 'http:' && !isLocalHost(address.hostname);
  return (
    <form class="stack" id={`${role}-form`} onSubmit={saveAndTest}>
      <Select<PresetId | 'off'>
        label={t('modelsService')}
        name={`${role}-service`}
        choices={[
          { value: 'off', label: t('modelsOff') },
          ...presets.map((id) => ({
            value: id,
            label: id === 'browser' || id === 'custom' ? t(`modelsPreset_${id}`) : PRESETS[id].name,
          })),
        ]}
        value={preset}
        disabled={busy}
        hint={draft?.preset === 'browser' && t('modelsBuiltInHint')}
        onChange={choose}
      />
      {draft && draft.preset !== 'browser' && (
        <>
          <TextField
            label={t('modelsAddress')}
            placeholder="https://…/v1"
            error={unencrypted ? t('modelsUnencrypted') : undefined}
            {...field('baseUrl')}
          />
          <TextField
            label={t(PRESETS[draft.preset].needsKey ? 'modelsKey' : 'modelsKeyOptional')}
            type="password"
            placeholder={hasKey ? t('modelsKeySaved') : ''}
            hint={t('modelsKeyHint')}
            {...field('key')}
          />
          <div class="model-pick">
            <TextField label={t('modelsModel')} list={listId} {...field('model')} />
            <Button id={`${role}-list`} disabled={busy} onClick={() => list(draft)}>
              {t('modelsList')}
            </Button>
          </div>
          <datalist id={listId}>
            {models.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
        </>
      )}
      {draft && (
        <div class="row">
          <Button kind="primary" type="submit" id={`${role}-test`} disabled={busy}>
            {t('modelsSaveAndTest')}
          </Button>
          {busy && (
            <Button id={`${role}-cancel`} onClick={cancel}>
              {t('cancel')}
            </Button>
          )}
          <span class="hint">{t(isSaved ? 'modelsTestHint' : 'modelsUnsaved')}</span>
        </div>
      )}
      {busy && <Progress label={t('modelsWorking')} done={downloaded} total={1} />}
      <NoticeBox notice={notice} />
    </form>
  );
}
