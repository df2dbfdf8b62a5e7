import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { download } from '../library/node/download.ts';
import { HttpError, type Network } from '../library/node/network.ts';
import { decode } from '../library/node/parse.ts';
import { Allowance } from '../library/node/resource.ts';

const TOO_MANY_REQUESTS = 429;

/** Many sites answer for a missing file with a page. */
const IS_PAGE = /^\s*(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)[\s>]/is;

/** The text of a file such as robots.txt, or nothing if the site has none. It throws if that cannot be told. */
export async function readSiteFile(url: URL, network: Network): Promise<string | undefined> {
  try {
    const request = { ...network, accept: '*/*', checkType() {}, allowance: new Allowance() };
    const { bytes, encoding } = await download(url, request);
    const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const plain = isPacked ? await new Allowance().read(Readable.from([bytes]).pipe(createGunzip())) : bytes;
    const text = decode(plain, encoding, false);
    return IS_PAGE.test(text.slice(0, 4096)) ? undefined : text;
  } catch (error) {
    if (error instanceof HttpError && error.status < 500 && error.status !== TOO_MANY_REQUESTS) return undefined;
    throw error;
  }
}
