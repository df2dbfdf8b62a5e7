import type { ComponentChildren } from 'preact';
import type { Connection } from '../../../../destinations/destination.ts';
import { parseTypedAddress } from '../../../../http/address.ts';
import { WinnowError } from '../../../../page/problem.ts';
import { useDraft } from '../../../platform/drafts.ts';
import { t } from '../../../platform/i18n.ts';
import { requestAccess } from '../../../platform/permissions.ts';
import { Button } from '../../../ui/button.tsx';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { useAction, useLoaded } from '../../../ui/hooks.ts';
import { accessFor, deleteConnection, readConnection, type ServiceId, saveConnection } from '../connections.ts';

interface ConnectionProps {
  service: ServiceId;
  /** Taken when the address is left empty. */
  usualAddress?: string;
  /** Checks what was typed and completes it. An empty address stays empty if there is no usual one. */
  connect(typed: Connection): Promise<Connection>;
  /** The rest of the form, once connected. */
  children(connection: Connection): ComponentChildren;
}

const BLANK: Connection = { address: '', secret: '' };

/** Of Joplin's address, people know only the port. */
function fullAddress(typed: string): string {
  return parseTypedAddress(/^\d+$/.test(typed) ? `127.0.0.1:${typed}` : typed).href;
}

/** A stored secret is never shown again, and a new address needs it entered afresh. */
export function ConnectionForm({ service, usualAddress, connect, children }: ConnectionProps): ComponentChildren {
  const [connection, setConnection] = useLoaded(async () => (await readConnection(service)) ?? null);
  const [typed, setTyped] = useDraft(service, BLANK);
  const { run, busy, notice } = useAction();

  async function submit(): Promise<undefined> {
    const given = typed.address.trim() || usualAddress;
    const address = given === undefined && service === 'joplin' ? '' : fullAddress(given ?? '');
    if (!(await requestAccess(accessFor(service, address)))) {
      throw new WinnowError('no-permission', t('notesPermissionRefused'));
    }
    const made = await connect({ address, secret: typed.secret.trim() });
    await saveConnection(service, made);
    setTyped(() => BLANK);
    setConnection(made);
  }

  if (connection === undefined) return null;
  if (connection) {
    return (
      <>
        <div class="row status">
          <span id="connected">{t('notesConnected', new URL(connection.address).host)}</span>
          <Button id="disconnect" onClick={() => deleteConnection(service).then(() => setConnection(null))}>
            {t('notesDisconnect')}
          </Button>
        </div>
        {children(connection)}
      </>
    );
  }
  const field = (name: keyof Connection) => ({
    name: `${service}-${name}`,
    label: t(`notes_${service}_${name}`),
    hint: t(`notes_${service}_${name}Hint`),
    value: typed[name],
    onChange: (value: string) => setTyped((now) => ({ ...now, [name]: value })),
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void run(submit);
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      <div class="columns">
        <TextField {...field('address')} placeholder={usualAddress} />
        <TextField {...field('secret')} type="password" />
      </div>
      <div class="row">
        <Button kind="primary" type="submit" id="connect" disabled={busy}>
          {t('notesConnect')}
        </Button>
        <span class="hint" role="status">
          {busy && t(service === 'joplin' && !typed.secret.trim() ? 'notesPairing' : 'notesConnecting')}
        </span>
      </div>
      <NoticeBox notice={notice} />
    </form>
  );
}
