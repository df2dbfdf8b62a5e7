import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { parseTags } from '../../destinations/note/tags.ts';
import type { DestinationId, NoteChoices } from '../../page/note.ts';
import { plural, t } from '../platform/i18n.ts';
import { openOptions } from '../platform/pages.ts';
import type { PopupProps } from '../popup/props.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Segmented, Select, TextField } from '../ui/fields.tsx';
import { useLoaded } from '../ui/hooks.ts';
import { icons } from '../ui/icons.ts';
import { notesWorker } from './calls.ts';
import { destinationChoices, templateChoices } from './choice-fields.tsx';
import { noteDefaults } from './defaults.ts';
import { reportNotice } from './send.ts';

const PENCIL = 'M2.5 13.5l.7-3.2 7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6zM9.7 3.8l2.5 2.5';

/** The worker does the sending, so closing the popup loses nothing. */
function useSend({ tab, preview, attempt, report }: PopupProps): { busy: boolean; send(choices: NoteChoices): void } {
  const [busy, setBusy] = useState(false);
  const extent = { scope: preview?.recipe.scope ?? 'seen', query: preview?.recipe.query } as const;
  return {
    busy,
    send: (choices) =>
      attempt(async () => {
        setBusy(true);
        report(undefined);
        report(
          reportNotice(await notesWorker.sendTab({ tabId: tab.id, choices, ...extent }).finally(() => setBusy(false))),
        );
      }),
  };
}

export function NotesPopup(props: PopupProps): ComponentChildren {
  const { busy, send } = useSend(props);
  const nothing = props.preview?.text === '';
  return (
    <>
      <Button id="send-to-notes" icon={icons.note} disabled={nothing || busy} onClick={() => send({})}>
        {t('notesSend')}
      </Button>
      <IconButton
        id="edit-note"
        icon={PENCIL}
        label={t('notesEditFirst')}
        disabled={nothing}
        onClick={() => props.openPanel(t('notesSend'), NotePanel)}
      />
    </>
  );
}

function NotePanel(props: PopupProps): ComponentChildren {
  const { busy, send } = useSend(props);
  const [defaults] = useLoaded(() => noteDefaults(props.preview?.metadata.url ?? props.tab.url));
  const [entries] = useLoaded(() => notesWorker.outbox());
  const [edits, setEdits] = useState<{ title?: string; tags?: string; destination?: DestinationId; template?: string }>(
    {},
  );
  if (!defaults) return null;
  const edit = (change: typeof edits): void => setEdits({ ...edits, ...change });
  const unsent = entries?.filter(({ state }) => state === 'failed').length ?? 0;
  const submit = (event: Event): void => {
    event.preventDefault();
    send({ ...edits, tags: edits.tags === undefined ? undefined : parseTags(edits.tags) });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <TextField
        label={t('notesTitle')}
        name="note-title"
        live
        value={edits.title ?? props.preview?.metadata.title ?? ''}
        onChange={(title) => edit({ title })}
      />
      <TextField
        label={t('notesTags')}
        name="note-tags"
        live
        placeholder={t('notesTagsExample')}
        value={edits.tags ?? defaults.tags.join(', ')}
        onChange={(tags) => edit({ tags })}
      />
      <Segmented
        label={t('notesDestination')}
        name="note-destination"
        choices={destinationChoices()}
        value={edits.destination ?? defaults.destination}
        onChange={(destination) => edit({ destination })}
      />
      {defaults.templates.length > 1 && (
        <Select
          label={t('notesTemplate')}
          name="note-template"
          choices={templateChoices(defaults.templates)}
          value={edits.template ?? defaults.template}
          onChange={(template) => edit({ template })}
        />
      )}
      <div class="row">
        <Button kind="primary" type="submit" id="send-note" icon={icons.note} disabled={busy}>
          {t(busy ? 'notesSending' : 'notesSendNow')}
        </Button>
        <Button kind="quiet" icon={unsent > 0 ? icons.alert : icons.gear} onClick={() => openOptions('notes')}>
          {unsent > 0 ? plural('notesUnsent', unsent) : t('notesOpenSettings')}
        </Button>
      </div>
    </form>
  );
}
