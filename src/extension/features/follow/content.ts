import { shortfallOf } from '../../../follow/goes-on.ts';
import { findPager } from '../../../follow/pager.ts';
import { type Contents, contentsOf, isUnder, pageAbove } from '../../../follow/section.ts';
import { pageKey } from '../../../page/address.ts';
import type { Problem } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import type { FollowTabCalls } from './calls.ts';

export interface Follow extends ContentModule<FollowTabCalls> {
  /** Says that the page is one of several, if it is. */
  shortfalls(sifted: SiftedPage): Problem[];
}

const FETCH_MS = 8000;
/** The page, its neighbours, and a link or two to the manual's home and index. */
const MAX_NEIGHBOURS = 6;

/** No script of it runs, and nothing that it names is loaded. */
function fetchDocument(url: string): Promise<Document | null> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.responseType = 'document';
    request.timeout = FETCH_MS;
    request.onloadend = () => resolve(request.status === 200 ? request.response : null);
    request.send();
  });
}

/** What the page's navigation lists, or, where that is only its neighbours, what the page above it lists. */
async function findContents(url: string): Promise<Contents> {
  const own = contentsOf(document, url);
  const inFolder = ({ pages }: Contents): number =>
    pages.filter((page) => isUnder(page.url, new URL('.', url).href)).length;
  const above = inFolder(own) <= MAX_NEIGHBOURS && pageAbove(document, url);
  const upper = above && (await fetchDocument(above));
  const wider = upper ? contentsOf(upper, above) : own;
  return inFolder(wider) > inFolder(own) && wider.pages.some((page) => pageKey(page.url) === pageKey(url))
    ? wider
    : own;
}

export function createFollow({ session }: Host): Follow {
  // A search sifts the same page at each keystroke.
  const known = new WeakMap<SiftedPage['page'], ReturnType<typeof findPager>>();
  return {
    shortfalls(sifted) {
      if (!known.has(sifted.page)) known.set(sifted.page, findPager(document, location.href));
      return [shortfallOf(sifted, known.get(sifted.page)) ?? []].flat();
    },
    calls: {
      start: {
        input: noInput,
        async run() {
          const { recipe } = await session.peek({ scope: 'page', query: '' }, { model: false });
          const { href: url } = location;
          return { url, filters: recipe.filters, ...(await findContents(url)) };
        },
      },
      pager: { input: noInput, run: () => findPager(document, location.href) ?? null },
    },
  };
}
