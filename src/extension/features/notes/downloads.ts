import browser from 'webextension-polyfill';
import type { Disk } from '../../../destinations/folder/folder.ts';
import { pause } from '../../../http/retry.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';

type Download = browser.Downloads.DownloadItem;

const POLL_MS = 20;
const SLOWEST_POLL_MS = 1000;

/** The browser's Downloads folder. With `unlisted`, no trace of a note stays in the list of downloads. */
export function downloadsDisk({ unlisted }: { unlisted: boolean }): Disk {
  return {
    name: t('notesDownloads'),
    async addNote(folder, name, file, attempt) {
      const { downloadStartedAt } = attempt.progress;
      const earlier = downloadStartedAt && (await findEarlier(name, file, downloadStartedAt));
      if (earlier) return nameOf(earlier);
      await attempt.record({ downloadStartedAt: Date.now() });
      return download([...folder, `${name}.md`], file, { conflictAction: 'uniquify', unlisted });
    },
    addImage: (folder, name, file) =>
      download([...folder, name], file, { conflictAction: 'overwrite', unlisted: true }),
  };
}

async function download(
  path: string[],
  file: Blob,
  { conflictAction, unlisted }: { conflictAction: 'uniquify' | 'overwrite'; unlisted: boolean },
): Promise<string> {
  // Chromium's worker cannot make a blob address, and Firefox does not download a data address.
  const url = import.meta.env.FIREFOX ? URL.createObjectURL(file) : await dataUrl(file);
  try {
    const id = await browser.downloads
      .download({ url, filename: path.join('/'), conflictAction, saveAs: false })
      .catch((error: Error) => refuse(error.message));
    const item = await settled(id);
    if (unlisted) await browser.downloads.erase({ id });
    return item?.state === 'complete' ? nameOf(item) : refuse(item?.error ?? 'USER_CANCELED');
  } finally {
    if (import.meta.env.FIREFOX) URL.revokeObjectURL(url);
  }
}

async function settled(id: number): Promise<Download | undefined> {
  for (let waitMs = POLL_MS; ; waitMs = Math.min(waitMs * 1.5, SLOWEST_POLL_MS)) {
    const [item] = await browser.downloads.search({ id });
    if (item?.state !== 'in_progress') return item;
    await pause(waitMs);
  }
}

/** A download goes on when the worker stops, so an interrupted attempt has often finished. */
async function findEarlier(name: string, file: Blob, startedAt: number): Promise<Download | undefined> {
  for (const { id, byExtensionId } of await browser.downloads.search({
    startedAfter: new Date(startedAt - 1).toISOString(),
  })) {
    const item = byExtensionId === browser.runtime.id ? await settled(id) : undefined;
    if (item?.state === 'complete' && item.fileSize === file.size && nameOf(item).startsWith(name)) return item;
  }
  return undefined;
}

function nameOf({ filename }: Download): string {
  return filename.split(/[/\\]/).at(-1) ?? filename;
}

function refuse(cause: string): never {
  if (/cancel/i.test(cause)) throw new WinnowError('download-cancelled', t('notesDownloadCancelled'));
  const known = { FILE_NO_SPACE: t('notesDiskFull'), FILE_ACCESS_DENIED: t('notesDiskDenied') }[cause];
  throw new WinnowError('download-failed', known ?? t('notesDownloadFailed', cause));
}

function dataUrl(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
