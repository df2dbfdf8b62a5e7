import * as v from 'valibot';
import type { Note } from '../../page/note.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { type Attempt, type Connection, type Destination, isRefusal } from '../destination.ts';
import { namesSource } from '../note/build.ts';
import { childrenOf, lex } from '../note/lex.ts';
import { type NotionApi, type NotionParent, notionApi, paged } from './api.ts';
import { toBatches } from './batches.ts';
import { type Block, textBlocks, toBlocks } from './blocks.ts';
import { LIMITS } from './limits.ts';
import { acceptedLink, blockGroups, inlineText, linkRuns, plainText, textRuns } from './rich-text.ts';

const MAX_TAG_CHARS = 100;

const withId = v.object({ id: v.string() });
const anyList = v.object({ results: v.array(v.unknown()), ...paged });
const dataSource = v.object({ properties: v.record(v.string(), v.object({ type: v.string() })) });

/** The names of the properties that take the title, address and tags. */
interface Columns {
  title: string;
  url?: string | undefined;
  tags?: string | undefined;
}

/** Sends blocks rather than Notion's own Markdown, because only their limits are documented. */
export function notionDestination(connection: Connection, parent: NotionParent): Destination {
  return async (note, attempt) => {
    const api = notionApi(connection);
    // Reading first also means that a Notion that is down leaves no doubt about the write.
    const columns = await readColumns(api, parent, note);
    const { batches, unindented } = toBatches([...sourceLine(note, columns), ...bodyBlocks(note)]);

    async function createPage(): Promise<{ id: string; batches: number }> {
      await attempt.record({ inDoubt: true });
      const reply = await api.call('POST', 'pages', {
        parent: parent.kind === 'page' ? { page_id: parent.id } : { data_source_id: parent.id },
        properties: pageProperties(note, columns),
        children: batches[0] ?? [],
      });
      // Notion may have made the page in spite of a 503.
      if (isRefusal(reply.status) && reply.status !== 503) await attempt.record({});
      return { id: api.read(reply, withId).id, batches: 1 };
    }

    const page = (await resumePage(api, attempt, batches)) ?? (await createPage());
    for (let sent = page.batches; sent < batches.length; sent++) {
      await attempt.record({ notionPage: { id: page.id, batches: sent } });
      try {
        api.read(await api.call('PATCH', `blocks/${page.id}/children`, { children: batches[sent] }), v.object({}));
      } catch (error) {
        if (!(error instanceof WinnowError)) throw error;
        throw new WinnowError(error.code, say('notionPartial', error.message));
      }
    }
    return {
      confirmed: true,
      place: `Notion (${parent.title})`,
      problems: unindented ? [{ code: 'unindented', message: say('notionUnindented') }] : [],
    };
  };
}

async function readColumns(api: NotionApi, parent: NotionParent, note: Note): Promise<Columns> {
  if (parent.kind === 'page') {
    api.read(await api.call('GET', `pages/${parent.id}`), withId);
    return { title: 'title' };
  }
  const { properties } = api.read(await api.call('GET', `data_sources/${parent.id}`), dataSource);
  const named = (type: string): string[] => Object.keys(properties).filter((name) => properties[name]?.type === type);
  const [urls, lists] = [named('url'), named('multi_select')];
  const tagsFit = note.tags.length <= LIMITS.arrayItems && note.tags.every((tag) => tag.length <= MAX_TAG_CHARS);
  const url = urls.length === 1 ? urls[0] : urls.find((name) => /^(url|source|link)$/i.test(name));
  return {
    title: named('title')[0] ?? 'title',
    url: acceptedLink(note.metadata.url) && url,
    tags: tagsFit ? lists.find((name) => /^tags?$/i.test(name)) : undefined,
  };
}

function pageProperties(note: Note, { title, url, tags }: Columns): object {
  return {
    [title]: { title: blockGroups(textRuns(note.title))[0] },
    ...(url && { [url]: { url: acceptedLink(note.metadata.url) } }),
    ...(tags && { [tags]: { multi_select: note.tags.map((name) => ({ name })) } }),
  };
}

/** Whatever has no property of its own opens the page. */
function sourceLine(note: Note, columns: Columns): Block[] {
  const { url } = note.metadata;
  const source = url && !columns.url && !namesSource(note) ? linkRuns(url, url) : [];
  const labels = columns.tags ? '' : note.tags.map((tag) => `#${tag}`).join(' ');
  return textBlocks('paragraph', [...source, ...textRuns(source.length > 0 && labels ? `\n${labels}` : labels)]);
}

function bodyBlocks(note: Note): Block[] {
  const tokens = lex(note.body);
  const [first] = tokens;
  // Notion shows the title itself.
  const repeatsTitle = first?.type === 'heading' && plainText(inlineText(childrenOf(first))) === note.title;
  return toBlocks(repeatsTitle ? tokens.slice(1) : tokens);
}

/** The page that an earlier attempt began, if it still exists, and how many batches it really holds. */
async function resumePage(
  api: NotionApi,
  { progress: { notionPage } }: Attempt,
  batches: object[][],
): Promise<{ id: string; batches: number } | undefined> {
  if (!notionPage) return undefined;
  const reply = await api.call('GET', `pages/${notionPage.id}`);
  if (reply.status === 404 || api.read(reply, v.object({ in_trash: v.optional(v.boolean()) })).in_trash)
    return undefined;
  let count = 0;
  for (let query: string | undefined = ''; query !== undefined; ) {
    const path = `blocks/${notionPage.id}/children?page_size=100${query}`;
    const list: v.InferOutput<typeof anyList> = api.read(await api.call('GET', path), anyList);
    count += list.results.length;
    query = list.has_more && list.next_cursor ? `&start_cursor=${encodeURIComponent(list.next_cursor)}` : undefined;
  }
  // The batch that was under way arrived whole or not at all.
  const arrived = count >= batches.slice(0, notionPage.batches + 1).flat().length;
  return { id: notionPage.id, batches: notionPage.batches + (arrived ? 1 : 0) };
}
