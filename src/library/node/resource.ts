import { createReadStream } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { MIMEType } from 'node:util';
import { WinnowError } from '../../page/problem.ts';
import { MAX_PDF_BYTES, pdfTooLarge } from '../../pdf/limits.ts';
import { isPdf } from '../../pdf/signature.ts';
import { fileAddressOf } from './address.ts';

/** Bytes, with what their source says of them. */
export interface Resource {
  bytes: Uint8Array;
  url?: URL | undefined;
  mediaType?: string | undefined;
  encoding?: string | undefined;
}

const MAX_MEGABYTES = 50;
const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'You do not have permission to read this file.',
};

/** How much more may be read. A page, its style sheets and its frames share one. */
export class Allowance {
  private bytesLeft = MAX_MEGABYTES * 1e6;

  async read(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
    const read: Uint8Array[] = [];
    const isPage = this.bytesLeft === MAX_MEGABYTES * 1e6;
    for await (const chunk of chunks) {
      this.bytesLeft -= chunk.length;
      read.push(chunk);
      if (this.bytesLeft >= 0) continue;
      if (!isPage || !isPdf(read[0] as Uint8Array))
        throw new WinnowError('too-large', `This is over the limit of ${MAX_MEGABYTES} MB.`);
      // Pictures make a PDF large, and are not read.
      if (MAX_MEGABYTES * 1e6 - this.bytesLeft > MAX_PDF_BYTES) throw pdfTooLarge();
    }
    return Buffer.concat(read);
  }
}

export function parseContentType(header: string | undefined): Pick<Resource, 'mediaType' | 'encoding'> {
  try {
    const { essence, params } = new MIMEType(header ?? '');
    return { mediaType: essence, encoding: params.get('charset') ?? undefined };
  } catch {
    return {};
  }
}

export function fileFault(error: unknown, source = ''): WinnowError {
  if (error instanceof WinnowError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  const isBareAddress = code === 'ENOENT' && /^www\.|^[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$)/i.test(source);
  const hint = isBareAddress ? ' For a web address, start with https://.' : '';
  return new WinnowError('unreadable-file', (FILE_FAULTS[code] ?? message) + hint);
}

/** `source` is a path or a `file:` URL. */
export async function readFile(source: string, allowance: Allowance): Promise<Resource> {
  try {
    const path = fileURLToPath(fileAddressOf(source));
    return {
      bytes: await allowance.read(createReadStream(path, { highWaterMark: 2 ** 20 })),
      url: pathToFileURL(path),
    };
  } catch (error) {
    throw fileFault(error, source);
  }
}
