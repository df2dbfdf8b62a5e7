import { WinnowError } from '../../page/problem.ts';
import { type MessageKey, say } from '../../page/say.ts';

/** One revision of one model. The checksums hold wherever the files come from. */
export const MODEL = {
  name: 'cross-encoder/ms-marco-TinyBERT-L2-v2',
  revision: '81d1926f67cb8eee2c2be17ca9f793c7c3bd20cc',
  layers: 2,
  heads: 2,
  files: {
    'tokenizer.json': { bytes: 711_396, sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66' },
    'model.safetensors': {
      bytes: 17_552_980,
      sha256: 'a0e7364ddf91ff7028f1102e1b91ac7a72e3db4061241bd84efe45c72c9af03a',
    },
  },
} as const;

export const HUB = 'https://huggingface.co';

export type FileName = keyof typeof MODEL.files;
export type Bytes = Uint8Array<ArrayBuffer>;
export type ModelFiles = Record<FileName, Bytes>;

export const FILE_NAMES = Object.keys(MODEL.files) as FileName[];
export const MODEL_BYTES = FILE_NAMES.reduce((sum, name) => sum + MODEL.files[name].bytes, 0);
export const MODEL_MEGABYTES = Math.round(MODEL_BYTES / 1e6);

const STALL_MS = 30_000;

export function damagedFile(name: FileName): WinnowError {
  return new WinnowError('model-corrupt', say('modelFileDamaged', name, MODEL.name));
}

/** Reads each of the model's files, and refuses any that is missing or not the very one. */
export async function checkedFiles(read: (name: FileName) => Promise<Bytes | undefined>): Promise<ModelFiles> {
  const files: Partial<ModelFiles> = {};
  for (const name of FILE_NAMES) {
    const bytes = await read(name);
    if (!bytes) throw new WinnowError('model-missing', say('modelFileMissing', name));
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
    const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
    if (sha256 !== MODEL.files[name].sha256) throw damagedFile(name);
    files[name] = bytes;
  }
  return files as ModelFiles;
}

export interface DownloadOptions {
  /** A mirror of huggingface.co. */
  hub?: string | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((doneBytes: number, totalBytes: number) => void) | undefined;
}

/** Redirects are followed, as the hub keeps large files on other hosts. The requests hold nothing of the user's. */
export function downloadModel({ hub = HUB, signal, onProgress }: DownloadOptions = {}): Promise<ModelFiles> {
  const failed = (key: MessageKey, status = ''): WinnowError =>
    new WinnowError('download-failed', say(key, new URL(hub).host, status));
  let doneBytes = 0;

  return checkedFiles(async (name) => {
    const stop = new AbortController();
    const watchForStall = () => setTimeout(() => stop.abort(failed('modelDownloadStalled')), STALL_MS);
    let timer = watchForStall();
    try {
      const response = await fetch(`${hub.replace(/\/$/, '')}/${MODEL.name}/resolve/${MODEL.revision}/${name}`, {
        signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
        credentials: 'omit',
        referrerPolicy: 'no-referrer',
        cache: 'no-store',
      });
      if (!response.ok || !response.body) throw failed('modelDownloadRefused', String(response.status));
      const bytes = new Uint8Array(MODEL.files[name].bytes);
      let length = 0;
      for await (const chunk of response.body) {
        if (length + chunk.length > bytes.length) throw damagedFile(name);
        bytes.set(chunk, length);
        length += chunk.length;
        doneBytes += chunk.length;
        onProgress?.(doneBytes, MODEL_BYTES);
        clearTimeout(timer);
        timer = watchForStall();
      }
      return bytes;
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof WinnowError ? error : (stop.signal.reason ?? failed('modelDownloadBroke'));
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
  });
}
