import { WinnowError } from '../../../../page/problem.ts';
import {
  checkedFiles,
  type DownloadOptions,
  damagedFile,
  downloadModel,
  HUB,
  MODEL,
  type ModelFiles,
} from '../../../../providers/local/files.ts';
import { t } from '../../../platform/i18n.ts';
import { requestAccess } from '../../../platform/permissions.ts';
import { rateOnDevice, setLocalModelOn } from './calls.ts';
import { removeFiles, storeFiles } from './files.ts';

/** Turns the model on only once it has run here. */
async function install(files: ModelFiles, signal?: AbortSignal): Promise<void> {
  await storeFiles(files).catch((error: Error) => {
    throw new WinnowError('storage-full', t('storageFull', error.message));
  });
  try {
    await rateOnDevice('test', ['test']);
    signal?.throwIfAborted();
  } catch (error) {
    await removeModel();
    throw error;
  }
  await setLocalModelOn(true);
}

/** Must be the first thing that a click awaits. */
export async function installFromHub(options: DownloadOptions): Promise<void> {
  if (!(await requestAccess({ urls: [HUB] }))) {
    throw new WinnowError('no-permission', t('modelsAccessRefused', new URL(HUB).host));
  }
  await install(await downloadModel(options), options.signal);
}

/** `picked` is all that a folder holds. The model's files are copied from it. */
export async function installFromFolder(picked: File[], signal: AbortSignal): Promise<void> {
  const files = await checkedFiles(async (name) => {
    const named = picked.filter((file) => file.name === name);
    const file = named.find(({ size }) => size === MODEL.files[name].bytes);
    if (!file && named.length > 0) throw damagedFile(name);
    return file && new Uint8Array(await file.arrayBuffer());
  });
  await install(files, signal);
}

export async function removeModel(): Promise<void> {
  await setLocalModelOn(false);
  await removeFiles();
}
