import { clip } from '../../../src/library/clip-only.ts';
import type { Extraction } from '../extraction.ts';

export async function extract(): Promise<Extraction> {
  const { markdown, metadata, pageType, problems } = await clip(document);
  const isInDoubt = problems.some(({ code }) => code === 'dropped-in-doubt');
  return {
    markdown,
    title: metadata.title,
    author: metadata.author,
    published: metadata.published,
    pageType,
    isInDoubt,
  };
}
