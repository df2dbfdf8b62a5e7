import { createStore, del, get, set } from 'idb-keyval';
import type { Connection } from '../../../destinations/destination.ts';
import { pageUrl } from '../../platform/pages.ts';
import type { Access } from '../../platform/permissions.ts';
import { deleteSecret, readSecret, saveSecret } from '../../platform/secrets.ts';

export type ServiceId = 'joplin' | 'notion' | 'webhook';

const secretName = (service: ServiceId): string => `notes.${service}`;

/** The address is kept inside the secret: a webhook's is one, and no setting can then point a token elsewhere. */
export function saveConnection(service: ServiceId, connection: Connection): Promise<void> {
  return saveSecret(secretName(service), JSON.stringify(connection), pageUrl('options'));
}

export async function readConnection(service: ServiceId): Promise<Connection | undefined> {
  const stored = await readSecret(secretName(service), pageUrl('options'));
  return stored ? JSON.parse(stored) : undefined;
}

export function deleteConnection(service: ServiceId): Promise<void> {
  return deleteSecret(secretName(service));
}

/** Joplin answers any origin, so it needs no access to its host. */
export function accessFor(service: ServiceId, address: string): Access {
  return { urls: service === 'joplin' ? [] : [address], sendsContent: true };
}

// A handle survives only in IndexedDB.
const folders = createStore('winnow-folder', 'folder');

export type PickedFolder = FileSystemDirectoryHandle &
  Record<'queryPermission' | 'requestPermission', (options: { mode: 'readwrite' }) => Promise<PermissionState>>;

export async function readPickedFolder(): Promise<PickedFolder | undefined> {
  return import.meta.env.FIREFOX ? undefined : (await get<{ handle: PickedFolder }>('picked', folders))?.handle;
}

/** Undefined goes back to Downloads. */
export function savePickedFolder(handle: PickedFolder | undefined): Promise<void> {
  return handle ? set('picked', { version: 1, handle }, folders) : del('picked', folders);
}
