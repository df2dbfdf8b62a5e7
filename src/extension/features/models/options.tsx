import type { ComponentChildren } from 'preact';
import { DEFAULT_CHUNK_TOKENS } from '../../../page/model.ts';
import { t } from '../../platform/i18n.ts';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { NumberField, TextField } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { ConnectionForm } from './connection-form.tsx';
import { LocalModelCard } from './local/options.tsx';
import './models.css';
import { MIN_CHUNK_TOKENS, modelsSettings, ROLES } from './settings.ts';
import { savedInstructions } from './wording.ts';

function toLines(text: string): string[] {
  return [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);
}

export function ModelsOptions(): ComponentChildren {
  const { settings, save, failure } = useSettings(modelsSettings);
  if (!settings) return null;
  return (
    <>
      <LocalModelCard />
      {ROLES.map((role) => (
        <Card key={role} title={t(`modelsCard_${role}`)} hint={t(`modelsCardHint_${role}`)}>
          <ConnectionForm role={role} saved={settings[role]} />
        </Card>
      ))}
      <Card title={t('modelsInstructionsCard')}>
        <TextField
          label={t('modelsSaved')}
          hint={t('modelsSavedHint')}
          name="instructions"
          rows={5}
          value={savedInstructions(settings).join('\n')}
          onChange={(text) => save({ instructions: toLines(text) })}
        />
        <NumberField
          label={t('modelsChunkTokens')}
          hint={t('modelsChunkTokensHint')}
          name="chunk-tokens"
          unit="tokens"
          min={MIN_CHUNK_TOKENS}
          value={settings.chunkTokens}
          onChange={(chunkTokens) => save({ chunkTokens: chunkTokens ?? DEFAULT_CHUNK_TOKENS })}
        />
        <NumberField
          label={t('modelsTimeout')}
          hint={t('modelsTimeoutHint')}
          name="timeout"
          unit="seconds"
          min={1}
          value={settings.timeoutSeconds}
          onChange={(timeoutSeconds) => save({ timeoutSeconds })}
        />
        <NoticeBox notice={failure} />
      </Card>
    </>
  );
}
