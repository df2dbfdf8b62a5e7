import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Connection } from '../../../../destinations/destination.ts';
import { NOTION_ADDRESS, type NotionParent, searchParents } from '../../../../destinations/notion/api.ts';
import { WinnowError } from '../../../../page/problem.ts';
import { t } from '../../../platform/i18n.ts';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { useAction } from '../../../ui/hooks.ts';
import { ConnectionForm } from './connection.tsx';
import { PlacePicker } from './place-picker.tsx';
import type { FormProps } from './props.ts';

const TYPING_PAUSE_MS = 400;

async function connect(typed: Connection): Promise<Connection> {
  if (!typed.secret) throw new WinnowError('bad-token', t('notesTokenMissing'));
  await searchParents(typed, '');
  return typed;
}

function ParentField({ connection, settings, save }: FormProps & { connection: Connection }): ComponentChildren {
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<{ parents: NotionParent[]; more: boolean }>();
  const { run, notice } = useAction();
  useEffect(() => {
    let current = true;
    const search = async (): Promise<undefined> => {
      const result = await searchParents(connection, query);
      if (current) setFound(result);
    };
    const timer = setTimeout(() => run(search), query ? TYPING_PAUSE_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [connection, query]);
  const none = found?.parents.length === 0 ? t('notesNoParents') : undefined;
  return (
    <>
      <div class="columns">
        <PlacePicker
          label={t('notesParent')}
          hint={found?.more ? t('notesMoreParents') : none}
          none={t('notesChooseParent')}
          places={found?.parents ?? []}
          describe={({ kind, title }) => (kind === 'database' ? t('notesDatabase', title) : title)}
          value={settings.notionParent}
          onChange={(notionParent) => save({ notionParent })}
        />
        <TextField label={t('notesSearchParents')} type="search" value={query} onChange={setQuery} />
      </div>
      <NoticeBox notice={notice} />
    </>
  );
}

export function NotionForm(props: FormProps): ComponentChildren {
  return (
    <ConnectionForm service="notion" usualAddress={NOTION_ADDRESS} connect={connect}>
      {(connection) => <ParentField connection={connection} {...props} />}
    </ConnectionForm>
  );
}
