import { shortfallOf } from '../../../follow/goes-on.ts';
import { findPager } from '../../../follow/pager.ts';
import { contentsOf } from '../../../follow/section.ts';
import type { Problem } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import type { FollowTabCalls } from './calls.ts';

export interface Follow extends ContentModule<FollowTabCalls> {
  /** Says that the page is one of several, if it is. */
  shortfalls(sifted: SiftedPage): Problem[];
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
          const { page, recipe } = await session.peek({ scope: 'page', query: '' }, { model: false });
          const { href: url } = location;
          return { url, title: page.metadata.title, filters: recipe.filters, ...contentsOf(document, url) };
        },
      },
      pager: { input: noInput, run: () => findPager(document, location.href) ?? null },
    },
  };
}
