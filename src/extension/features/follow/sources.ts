import { GOES_ON } from '../../../follow/hint.ts';
import { pagesInOrder } from '../../../follow/in-order.ts';
import { joinPages } from '../../../follow/join.ts';
import type { ListedPage } from '../../../follow/section.ts';
import type { Problem } from '../../../page/problem.ts';
import { sayList } from '../../../page/say.ts';
import { plural, t } from '../../platform/i18n.ts';
import { keptTexts } from '../tabs/duplicates.ts';
import type { OpenTab } from '../tabs/read-tab.ts';
import type { Row, RowSource, Wording } from '../tabs/row-source.ts';
import { readRow } from '../tabs/use-rows.ts';
import type { Origin, PageContent, SiteReader } from './site-reader.ts';

const MAX_PAGES_OF_PIECE = 300;
const MAX_NAMED = 3;

function wordingOfPages(send: string): Wording {
  return {
    list: t('followList'),
    query: t('followQuery'),
    send,
    duplicate: t('followDuplicate'),
    progress: (done, total) => t('followProgress', done, total),
    size: (count, amount) => plural('followSize', count, amount),
  };
}

/** The first few titles, and how many more there are. */
export function nameSome(pages: ListedPage[]): string {
  const named = pages.slice(0, MAX_NAMED).map(({ title, url }) => t('followQuoted', title || url));
  return sayList(pages.length > MAX_NAMED ? [...named, plural('followMore', pages.length - MAX_NAMED)] : named);
}

/** The pages that the user has chosen from the navigation. */
export function sectionSource(reader: SiteReader, { tab: { incognito } }: Origin, pages: ListedPage[]): RowSource {
  const tabs = pages.map((page, index): OpenTab => ({ ...page, id: -1 - index, incognito }));
  const source: RowSource = {
    wording: wordingOfPages(t('tabsSend')),
    async readAll(show, signal) {
      show(tabs.map((tab) => ({ tab })));
      for (const tab of tabs) void readRow(source, tab, signal).then((row) => show([row]));
    },
    read: ({ url }, signal) => reader.read(url, signal),
    lacks(rows) {
      const unread = rows.flatMap(({ tab, content }) => (content ? [] : tab));
      const [message, missing] = [plural('followNotRead', unread.length), t('followWithout', nameSome(unread))];
      return unread.length > 0 ? [{ code: 'pages-unread', message, missing }] : [];
    },
  };
  return source;
}

type NumberedTab = OpenTab & { number: number };

const numberOf = ({ tab }: Row): number => (tab as NumberedTab).number;

/** The highest number that a row's pager leads to. */
function reachOf(row: Row): number {
  const { number = 0, pages = [] } = (row.content as PageContent | undefined)?.pager ?? {};
  return numberOf(row) + Math.max(0, (pages.at(-1)?.number ?? 0) - number);
}

/** The numbers that were not read, from 1 to the highest that any pager names. */
function unreadPages(rows: Row[]): Problem[] {
  const read = new Set(rows.filter(({ content }) => content).map(numberOf));
  const highestRead = Math.max(0, ...read);
  const hasRest = rows.some((row) => reachOf(row) > highestRead);
  const runs: [from: number, to: number][] = [];
  for (let number = 1; number < highestRead; number++) {
    const last = runs.at(-1);
    if (read.has(number)) continue;
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  const gaps = sayList(runs.map(([from, to]) => (from === to ? String(from) : `${from}–${to}`)));
  const missing = [
    runs.length > 0 && t(/\D/.test(gaps) ? 'followWithoutPages' : 'followWithoutPage', gaps),
    hasRest && t('followWithoutRest', highestRead + 1),
  ];
  return missing.flatMap((each) =>
    each ? { code: 'pages-unread', message: t('followSomeNotRead'), missing: each } : [],
  );
}

/** All the pages of the article or thread that the user is on. */
export function pieceSource(reader: SiteReader, origin: Origin, ownNumber: number): RowSource {
  let id = 0;
  const tabOf = (url: string, number: number): NumberedTab => ({
    id: --id,
    number,
    url,
    title: t('followPageNumber', number),
    incognito: origin.tab.incognito,
  });
  const source: RowSource = {
    wording: wordingOfPages(t('followSendOne')),
    async readAll(show, signal) {
      const texts = new Set<string>();
      let count = 0;
      const load = async (url: string, number: number) => {
        const tab = tabOf(url, number);
        const failure = { code: 'page-limit', message: t('followLimit', MAX_PAGES_OF_PIECE) };
        show([{ tab }]);
        const row: Row = ++count > MAX_PAGES_OF_PIECE ? { tab, failure } : await readRow(source, tab, signal);
        const content = row.content as PageContent | undefined;
        // A site may answer for any number with its last page, and offer the next number again.
        if (content && texts.size === texts.add(keptTexts(content).join()).size) content.pager = undefined;
        show([row]);
        return { url: content?.page.metadata.url ?? url, pager: content?.pager };
      };
      for await (const _ of pagesInOrder(await load(origin.url, ownNumber), load))
        if (signal.aborted || count > MAX_PAGES_OF_PIECE) return;
    },
    async read({ url }, signal) {
      const content = await reader.read(url, signal);
      return { ...content, problems: content.problems.filter(({ code }) => code !== GOES_ON) };
    },
    lacks: unreadPages,
    join: joinPages,
    compare: (a, b) => numberOf(a) - numberOf(b),
  };
  return source;
}
