import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Connection, Place } from '../../../../destinations/destination.ts';
import { findJoplin, JOPLIN_ADDRESSES, listNotebooks, pairWithJoplin } from '../../../../destinations/joplin.ts';
import { t } from '../../../platform/i18n.ts';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { useAction } from '../../../ui/hooks.ts';
import { ConnectionForm } from './connection.tsx';
import { PlacePicker } from './place-picker.tsx';
import type { FormProps } from './props.ts';

async function connect(typed: Connection): Promise<Connection> {
  const address = await findJoplin(typed.address ? [typed.address] : JOPLIN_ADDRESSES);
  const connection = { address, secret: typed.secret || (await pairWithJoplin(address)) };
  await listNotebooks(connection);
  return connection;
}

function NotebookField({ connection, settings, save }: FormProps & { connection: Connection }): ComponentChildren {
  const [notebooks, setNotebooks] = useState<Place[]>([]);
  const { run, notice } = useAction();
  useEffect(() => void run(async () => void setNotebooks(await listNotebooks(connection))), [connection]);
  return (
    <>
      <PlacePicker
        label={t('notesNotebook')}
        none={t('notesDefaultNotebook')}
        places={notebooks}
        value={settings.joplinNotebook}
        onChange={(joplinNotebook) => save({ joplinNotebook })}
      />
      <NoticeBox notice={notice} />
    </>
  );
}

export function JoplinForm(props: FormProps): ComponentChildren {
  return (
    <ConnectionForm service="joplin" connect={connect}>
      {(connection) => <NotebookField connection={connection} {...props} />}
    </ConnectionForm>
  );
}
