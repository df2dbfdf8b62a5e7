import { mayGoOn } from '../../src/follow/hint.ts';
import { clip } from '../../src/library/clip.ts';
import { originOf } from '../../src/library/clip-page.ts';

/** The first call of the check that every copy makes. */
export async function timeHint(): Promise<{ ms: number; isHit: boolean }> {
  const sifted = originOf(await clip(document));
  const start = performance.now();
  const isHit = mayGoOn(sifted, document);
  return { ms: performance.now() - start, isHit };
}
