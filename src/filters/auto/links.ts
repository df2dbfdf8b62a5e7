import type { Inline } from '../../page/page.ts';

const WITHIN_PAGE = 1;
const WITHIN_SITE = 2;
export const ELSEWHERE = 3;
/** Added where the block opens with its link. */
export const OPENING = 4;

/** Gives the function that tells where a block's first link leads, or 0 if it has none. */
export function linkTargets(url: string): (content: Inline[]) => number {
  const address = `${url.split('#', 1)[0]}#`;
  const origin = address.split('/', 3).join('/');
  return (content) => {
    for (const outer of content) {
      let item = outer;
      if (typeof item === 'string') continue;
      if (item.type !== 'link' && 'content' in item) item = item.content[0] ?? '';
      if (typeof item === 'string' || item.type !== 'link') continue;
      const target = item.url.startsWith(address) ? WITHIN_PAGE : item.url.startsWith(origin) ? WITHIN_SITE : ELSEWHERE;
      return target + (outer === content[0] ? OPENING : 0);
    }
    return 0;
  };
}
