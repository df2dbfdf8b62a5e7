import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { parseTags } from '../../../destinations/note/tags.ts';
import type { NoteChoices } from '../../../page/note.ts';
import type { PopupProps } from '../../pages/popup/props.ts';
import { usePopupDraft } from '../../platform/drafts.ts';
import { plural, t } from '../../platform/i18n.ts';
import { openOptions } from '../../platform/pages.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Segmented, Select, TextField } from '../../ui/fields.tsx';
import { useLoaded } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { notesWorker } from './calls.ts';
import { destinationChoices, templateChoices } from './choice-fields.tsx';
import { noteDefaults } from './defaults.ts';
import { reportNotice } from './send.ts';
import { useOutbox } from './use-outbox.ts';
import './popup.css';

const PENCIL = 'M2.5 13.5l.7-3.2 7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6zM9.7 3.8l2.5 2.5';

type Edits = Omit<NoteChoices, 'tags'> & { tags?: string };

interface Sending {
  edits: Edits;
  edit(change: Edits): void;
  busy: boolean;
  send(): void;
}

/** Edits hold until the note is sent. The worker does the sending, so closing the popup loses nothing. */
function useSending({ tab, preview, attempt, report }: PopupProps): Sending {
  const [edits, change] = usePopupDraft<Edits>('note', tab, {});
  const [busy, setBusy] = useState(false);
  const extent = { scope: preview?.recipe.scope ?? 'seen', query: preview?.recipe.query } as const;
  const choices = { ...edits, tags: edits.tags === undefined ? undefined : parseTags(edits.tags) };
  return {
    edits,
    edit: (more) => change((now) => ({ ...now, ...more })),
    busy,
    send: () =>
      attempt(async () => {
        setBusy(true);
        report(undefined);
        const sent = await notesWorker.sendTab({ tabId: tab.id, choices, ...extent }).finally(() => setBusy(false));
        report(reportNotice(sent));
        if (sent.state !== 'failed') change(() => ({}));
      }),
  };
}

function Unsent(): ComponentChildren {
  const count = useOutbox().filter(({ state }) => state === 'failed').length;
  if (count === 0) return null;
  return (
    <Button kind="quiet" small id="unsent" class="unsent" icon={icons.alert} onClick={() => openOptions('notes')}>
      {plural('notesUnsent', count)}
    </Button>
  );
}

export function NotesPopup(props: PopupProps): ComponentChildren {
  const { edits, busy, send } = useSending(props);
  const edited = Object.keys(edits).length > 0;
  const nothing = props.preview?.text === '';
  return (
    <>
      <Button id="send-to-notes" icon={icons.note} disabled={nothing || busy} onClick={send}>
        {t('notesSend')}
      </Button>
      <IconButton
        id="edit-note"
        icon={PENCIL}
        label={t(edited ? 'notesEdited' : 'notesEditFirst')}
        class={edited ? 'icon-only edited' : 'icon-only'}
        disabled={nothing}
        onClick={() => props.openPanel(t('notesSend'), NotePanel)}
      />
      {/* Asking starts the worker, which would hold up the preview. */}
      {props.preview && <Unsent />}
    </>
  );
}

function NotePanel(props: PopupProps): ComponentChildren {
  const { edits, edit, busy, send } = useSending(props);
  const [defaults] = useLoaded(() => noteDefaults(props.preview?.metadata.url ?? props.tab.url));
  if (!defaults) return null;
  const submit = (event: Event): void => {
    event.preventDefault();
    send();
  };
  return (
    <form class="stack" onSubmit={submit}>
      <TextField
        label={t('notesTitle')}
        name="note-title"
        value={edits.title ?? props.preview?.metadata.title ?? ''}
        onChange={(title) => edit({ title })}
      />
      <TextField
        label={t('notesTags')}
        name="note-tags"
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
        <Button kind="quiet" icon={icons.gear} onClick={() => openOptions('notes')}>
          {t('notesOpenSettings')}
        </Button>
      </div>
      <Unsent />
    </form>
  );
}
