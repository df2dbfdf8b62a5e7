import type { ComponentChildren } from 'preact';
import type { Connection } from '../../../../destinations/destination.ts';
import { parseHeader } from '../../../../destinations/webhook.ts';
import { t } from '../../../platform/i18n.ts';
import { Switch } from '../../../ui/fields.tsx';
import { ConnectionForm } from './connection.tsx';
import type { FormProps } from './props.ts';

async function connect(typed: Connection): Promise<Connection> {
  parseHeader(typed.secret);
  return typed;
}

export function WebhookForm({ settings, save }: FormProps): ComponentChildren {
  return (
    <ConnectionForm service="webhook" connect={connect}>
      {() => (
        <Switch
          label={t('notesDeduplicates')}
          name="webhook-deduplicates"
          hint={t('notesDeduplicatesHint')}
          value={settings.webhookDeduplicates}
          onChange={(webhookDeduplicates) => save({ webhookDeduplicates })}
        />
      )}
    </ConnectionForm>
  );
}
