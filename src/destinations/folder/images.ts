import { decodeHTMLStrict } from 'entities/decode';
import type { Problem } from '../../page/problem.ts';
import { say, sayList } from '../../page/say.ts';
import { inlineImages, targetsIn } from '../note/images.ts';

export const IMAGE_FOLDER = 'images';

const PARALLEL_FETCHES = 4;
const TIMEOUT_MS = 25_000;
const MAX_IMAGE_BYTES = 20 * 2 ** 20;

const EXTENSIONS = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/jpg', 'jpg'],
  ['image/gif', 'gif'],
  ['image/webp', 'webp'],
  ['image/avif', 'avif'],
  ['image/svg+xml', 'svg'],
  ['image/bmp', 'bmp'],
]);

/** The web address in `](address`, whether of an image, a link or a code sample. */
const ADDRESS = /(?<=\]\()(?:<https?:[^<>\n]*>|https?:(?:\\.|[^\s()\\]|\([^\s()]*\))+)/g;

/** Writes an image into the image folder and gives the name it ended up with. */
export type SaveImage = (name: string, image: Blob) => Promise<string>;

/** Saves each image and links it relatively. One that fails keeps its web address. */
export async function saveImages(body: string, save: SaveImage): Promise<{ markdown: string; problems: Problem[] }> {
  const markdown = inlineImages(body);
  const targets = targetsIn(markdown, ADDRESS);
  const isImage = (offset: number): boolean => targets.get(offset) === 'image';
  const addresses = [...markdown.matchAll(ADDRESS)].filter(({ index }) => isImage(index)).map(([text]) => text);
  const waiting = [...new Set(addresses)];
  const total = waiting.length;
  const links = new Map<string, string>();
  const writes = new Map<string, Promise<string>>();
  const causes = new Set<string>();

  async function saveWaiting(): Promise<void> {
    for (let address = waiting.shift(); address; address = waiting.shift()) {
      try {
        const image = await fetchImage(decodeHTMLStrict(address.replace(/^<|>$|\\(?=\W)/g, '')));
        const name = await nameByContent(image);
        if (!writes.has(name)) writes.set(name, save(name, image));
        links.set(address, `${IMAGE_FOLDER}/${await writes.get(name)}`);
      } catch (error) {
        causes.add(error instanceof TypeError ? say('imageRefused') : (error as Error).message);
      }
    }
  }

  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, saveWaiting));
  const message = say('imagesNotSaved', total - links.size, total, sayList([...causes], 'semicolon'));
  return {
    markdown: markdown.replace(ADDRESS, (address, offset) => (isImage(offset) && links.get(address)) || address),
    problems: links.size < total ? [{ code: 'images-not-saved', message }] : [],
  };
}

async function fetchImage(url: string): Promise<Blob> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { signal, credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-store' });
  const type = imageType(response);
  if (!response.ok || !response.body || !type) {
    await response.body?.cancel();
    throw new Error(response.ok ? say('imageNotImage') : `HTTP ${response.status}`);
  }
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MAX_IMAGE_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const image = await new Response(response.body.pipeThrough(limit), { headers: { 'content-type': type } }).blob();
  if (bytes > MAX_IMAGE_BYTES) throw new Error(say('imageTooLarge', MAX_IMAGE_BYTES / 2 ** 20));
  if (bytes === 0) throw new Error(say('imageNotImage'));
  return image;
}

function imageType(response: Response): string | undefined {
  const declared = response.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
  if (EXTENSIONS.has(declared)) return declared;
  // Object stores serve images without naming their type.
  if (declared && !declared.endsWith('/octet-stream')) return undefined;
  const path = new URL(response.url).pathname.toLowerCase().replace(/\.jpeg$/, '.jpg');
  return [...EXTENSIONS].find(([, extension]) => path.endsWith(`.${extension}`))?.[0];
}

/** The same image always gets the same name, so neither a retry nor a second note stores it twice. */
async function nameByContent(image: Blob): Promise<string> {
  const digest = new DataView(await crypto.subtle.digest('SHA-256', await image.arrayBuffer()));
  return `${digest.getBigUint64(0).toString(16).padStart(16, '0')}.${EXTENSIONS.get(image.type)}`;
}
