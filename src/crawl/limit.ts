import type { Shortfall } from '../page/problem.ts';

export const pagesInWords = (count: number): string =>
  `${count.toLocaleString('en')} ${count === 1 ? 'page' : 'pages'}`;

/** For a crawl that ends with `left` known pages unread: at its limit or, with none given, because the site said so. */
export function pageLimit(maxPages: number | undefined, left: number): Shortfall {
  const missing = `at least ${pagesInWords(left).replace(' ', ' more ')}`;
  if (maxPages === undefined) return { code: 'told-to-wait', message: 'The site asked for a long wait.', missing };
  return { code: 'page-limit', message: `Stopped at the limit of ${pagesInWords(maxPages)}.`, missing };
}
