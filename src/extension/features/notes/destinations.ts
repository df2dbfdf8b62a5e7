import type { Connection, Destination } from '../../../destinations/destination.ts';
import { pickedDisk } from '../../../destinations/folder/picked.ts';
import { joplinDestination } from '../../../destinations/joplin.ts';
import { obsidianDestination } from '../../../destinations/obsidian.ts';
import type { Parcel } from '../../../destinations/outbox.ts';
import { webhookDestination } from '../../../destinations/webhook.ts';
import type { DestinationId } from '../../../page/note.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { hasAccess } from '../../platform/permissions.ts';
import { writeClipboard } from '../../worker/clipboard.ts';
import { accessFor, readConnection, readPickedFolder, type ServiceId } from './connections.ts';
import { downloadsDisk } from './downloads.ts';
import { openObsidian } from './open-obsidian.ts';
import { postOnce } from './post-once.ts';
import { type NotesSettings, notesSettings } from './settings.ts';

async function connected(service: ServiceId): Promise<Connection> {
  const connection = await readConnection(service);
  const name = t(`notesTo_${service}`);
  if (!connection) throw new WinnowError('not-set-up', t('notesNotSetUp', name));
  if (!(await hasAccess(accessFor(service, connection.address)))) {
    throw new WinnowError('no-permission', t('notesNoPermission', name));
  }
  return connection;
}

// The folder and Notion load late, since setting up their Markdown parser would slow each start of the worker.
const openers: Record<DestinationId, (settings: NotesSettings, parcel: Parcel) => Promise<Destination>> = {
  async folder({ saveImages }, { stored }) {
    const { folderDestination } = await import('../../../destinations/folder/folder.ts');
    const picked = await readPickedFolder();
    return folderDestination(picked ? pickedDisk(picked) : downloadsDisk({ unlisted: !stored }), {
      images: saveImages,
    });
  },
  obsidian: async ({ obsidian }, { tabId }) =>
    obsidianDestination(obsidian, {
      copy: (text) => writeClipboard({ text }),
      open: (uri) => openObsidian(uri, tabId),
    }),
  joplin: async ({ joplinNotebook }) =>
    joplinDestination(await connected('joplin'), { notebookId: joplinNotebook?.id ?? '' }),
  async notion({ notionParent }) {
    const connection = await connected('notion');
    if (!notionParent) throw new WinnowError('not-set-up', t('notesNoParent'));
    const { notionDestination } = await import('../../../destinations/notion/notion.ts');
    return notionDestination(connection, notionParent);
  },
  webhook: async ({ webhookDeduplicates }) =>
    webhookDestination(await connected('webhook'), { deduplicates: webhookDeduplicates, postOnce }),
};

/** Uses the settings as they are now, so that a retry follows a correction. */
export async function openDestination(parcel: Parcel): Promise<Destination> {
  return openers[parcel.entry.destination](await notesSettings.load(), parcel);
}
