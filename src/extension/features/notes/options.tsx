import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { DestinationId } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Segmented, Select, TextField } from '../../ui/fields.tsx';
import { useAction, useSettings } from '../../ui/hooks.ts';
import { FOLDER_SETTINGS, notesWorker } from './calls.ts';
import { destinationChoices } from './choice-fields.tsx';
import { FolderForm } from './options/folder.tsx';
import { JoplinForm } from './options/joplin.tsx';
import { NotionForm } from './options/notion.tsx';
import { ObsidianForm } from './options/obsidian.tsx';
import { OutboxCard } from './options/outbox.tsx';
import type { FormProps } from './options/props.ts';
import { TemplatesCard } from './options/templates.tsx';
import { WebhookForm } from './options/webhook.tsx';
import { reportNotice } from './send.ts';
import { notesSettings } from './settings.ts';
import './options/notes.css';

const forms: Record<DestinationId, (props: FormProps) => ComponentChildren> = {
  folder: FolderForm,
  obsidian: ObsidianForm,
  joplin: JoplinForm,
  notion: NotionForm,
  webhook: WebhookForm,
};

function TestButton({ destination }: { destination: DestinationId }): ComponentChildren {
  const { run, busy, notice } = useAction();
  return (
    <div id="test-destination" class="stack">
      <div class="row">
        <Button disabled={busy} onClick={() => run(() => notesWorker.sendTest(destination).then(reportNotice))}>
          {t('notesTest')}
        </Button>
        <span class="hint">{t('notesTestHint')}</span>
      </div>
      <NoticeBox notice={notice} />
    </div>
  );
}

/** Setting a destination up does not choose it. */
function InUse({ destination, settings, save }: FormProps & { destination: DestinationId }): ComponentChildren {
  const name = t(`notesTo_${destination}`);
  const isDefault = destination === settings.destination;
  return (
    <div class="row status">
      <span id="in-use">
        {isDefault ? t('notesInUse', name) : t('notesNotInUse', name, t(`notesTo_${settings.destination}`))}
      </span>
      {!isDefault && (
        <Button id="use-destination" onClick={() => save({ destination })}>
          {t('notesUseDestination', name)}
        </Button>
      )}
    </div>
  );
}

export function NotesOptions(): ComponentChildren {
  const { settings, save, failure } = useSettings(notesSettings);
  const [chosen, setChosen] = useState<DestinationId | undefined>(
    location.hash === FOLDER_SETTINGS ? 'folder' : undefined,
  );
  if (!settings) return null;
  const shown = chosen ?? settings.destination;
  const Form = forms[shown];
  return (
    <>
      <NoticeBox notice={failure} />
      <OutboxCard />
      <Card title={t('notesDefaults')} hint={t('notesDefaultsHint')}>
        <div class="columns">
          <Select
            label={t('notesDestination')}
            name="destination"
            choices={destinationChoices()}
            value={settings.destination}
            onChange={(destination) => save({ destination }).then(() => setChosen(destination))}
          />
          <TextField
            label={t('notesTags')}
            name="tags"
            placeholder={t('notesTagsExample')}
            value={settings.tags}
            onChange={(tags) => save({ tags })}
          />
        </div>
      </Card>
      <Card title={t('notesSetUp')}>
        <Segmented
          label={t('notesSetUp')}
          name="set-up"
          hideLabel
          hint={t(`notesAbout_${shown}`)}
          choices={destinationChoices()}
          value={shown}
          onChange={(destination) => setChosen(destination)}
        />
        <InUse destination={shown} settings={settings} save={save} />
        <Form settings={settings} save={save} />
        <TestButton key={shown} destination={shown} />
      </Card>
      <TemplatesCard settings={settings} save={save} />
    </>
  );
}
