import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { downloadBuiltIn } from '../../../providers/browser.ts';
import { baseAddress, tidyKey } from '../../../providers/endpoint.ts';
import { PRESETS } from '../../../providers/presets.ts';
import { t } from '../../platform/i18n.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';
import { requestAccess } from '../../platform/permissions.ts';
import { deleteSecret, saveSecret } from '../../platform/secrets.ts';
import { modelsWorker } from './calls.ts';
import { type Connection, modelsSettings, type Role } from './settings.ts';
import { accessFor, keyName, openConnection, storedKey } from './stored.ts';
import { destinationOf } from './wording.ts';

/** A connection as typed. An empty key leaves the stored one in use. */
export interface Draft extends Connection {
  key: string;
}

export function tidyConnection({ preset, baseUrl, model }: Connection): Connection {
  if (preset === 'browser') return { preset, baseUrl: '', model: '' };
  const { href, search } = baseAddress(baseUrl, PRESETS[preset].kind);
  if (/[?&][\w-]*(?:key|token|secret)=/i.test(search)) throw new WinnowError('bad-address', t('modelsKeyInAddress'));
  return { preset, baseUrl: href.replace(/\/$/, ''), model: model.trim() };
}

/** Must be the first thing that a click awaits. */
async function askForHost(connection: Connection): Promise<void> {
  if (await requestAccess(accessFor(connection))) return;
  throw new WinnowError('no-permission', t('modelsAccessRefused', destinationOf(connection)));
}

export async function listModels(role: Role, draft: Draft, signal: AbortSignal): Promise<string[]> {
  const connection = tidyConnection(draft);
  await askForHost(connection);
  return (await (await openConnection(role, connection, draft.key)).listModels(signal)).toSorted();
}

export async function saveConnection(
  role: Role,
  draft: Draft,
  onDownload: (share: number) => void,
  signal: AbortSignal,
): Promise<Connection> {
  const connection = tidyConnection(draft);
  await (connection.preset === 'browser' ? downloadBuiltIn(onDownload, signal) : askForHost(connection));
  const key = tidyKey(draft.key) || (await storedKey(role, connection.baseUrl));
  // There the page has a database of its own, which the background script cannot see.
  if (key && import.meta.env.FIREFOX && browser.extension.inIncognitoContext) {
    throw new WinnowError('private-window', t('modelsPrivateWindow'));
  }
  await (key && connection.baseUrl ? saveSecret(keyName(role), key, connection.baseUrl) : deleteSecret(keyName(role)));
  await modelsSettings.save({ [role]: connection });
  return connection;
}

/** The worker makes the request, as it will for a page. */
export async function testConnection(role: Role, signal: AbortSignal): Promise<Notice> {
  signal.addEventListener('abort', () => modelsWorker.stopCheck(role).catch(() => undefined));
  try {
    signal.throwIfAborted();
    const { sensible, usage } = await modelsWorker.check(role);
    const details = usage?.input ? [t('modelsUsage', usage.input, usage.output)] : [];
    return sensible
      ? { tone: 'success', message: t('modelsWorks'), details }
      : { tone: 'warning', message: t('modelsWeak'), details };
  } catch (error) {
    if (signal.aborted) return { tone: 'info', message: t('modelsTestCancelled') };
    return { tone: 'error', message: t('modelsTestFailed', failureNotice(error).message) };
  }
}

export async function turnOff(role: Role): Promise<void> {
  await deleteSecret(keyName(role));
  await modelsSettings.save({ [role]: null });
}
