import type { ScrollOptions } from '../capture/scroll/session.ts';
import type { Clip } from '../page/clip.ts';
import type { ClipOptions, Provider } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import type { SiftedPage } from '../page/verdict.ts';
import type { Digest, DigestOptions } from '../pipeline/digest.ts';
import { importingLoaders } from '../pipeline/loaders.ts';
import { clipDocument, originOf } from './clip-page.ts';
import { judgesFor } from './judges.ts';
import { checkOptions } from './options.ts';

/** The content of a page as Markdown. The document is only read, and scrolled through if it draws only what is on screen. */
export function clip(document: Document, options: ClipOptions & ScrollOptions = {}): Promise<Clip> {
  return clipDocument(document, options, judgesFor);
}

/** Joins clips into one document, each under its source, with one query and one token budget across them all. */
export async function digest(
  clips: Iterable<Clip>,
  options: DigestOptions & { provider?: Provider } = {},
): Promise<Digest> {
  return digestPages(Array.from(clips, originOf), options);
}

/** The same for what clips were written from, which takes less memory than they do. */
export async function digestPages(
  pages: SiftedPage[],
  options: DigestOptions & { provider?: Provider },
): Promise<Digest> {
  checkOptions(options);
  const { provider } = options;
  if (provider && provider.kind !== 'local')
    throw new WinnowError('bad-option', 'digest takes only the local provider.');
  const { digester } = await import('../pipeline/digest.ts');
  const judge = provider && (await import('./local.ts')).localJudge(provider);
  return digester(pages, importingLoaders.mathml)(options, { judge });
}
