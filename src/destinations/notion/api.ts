import * as v from 'valibot';
import { quoteSafely } from '../../http/quote.ts';
import { type HttpReply, request } from '../../http/request.ts';
import { isTemporaryStatus, pause } from '../../http/retry.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { type Connection, failureCode, type Place } from '../destination.ts';

export const NOTION_ADDRESS = 'https://api.notion.com';

const VERSION = '2026-03-11';
/** Three requests a second. */
const REQUEST_GAP_MS = 340;
const ATTEMPTS = 4;
const TIMEOUT_MS = 60_000;
const MAX_SEARCH_PAGES = 3;

export interface NotionParent extends Place {
  kind: 'page' | 'database';
}

const richText = v.array(v.object({ plain_text: v.string() }));
export const paged = { has_more: v.boolean(), next_cursor: v.nullish(v.string()) };
const searchResults = v.object({
  ...paged,
  results: v.array(
    v.object({
      object: v.string(),
      id: v.string(),
      title: v.optional(richText),
      properties: v.optional(v.record(v.string(), v.object({ title: v.optional(v.unknown()) }))),
    }),
  ),
});

export interface NotionApi {
  call(method: 'GET' | 'POST' | 'PATCH', path: string, json?: object): Promise<HttpReply>;
  /** The reply's body, or a WinnowError that explains the failure. */
  read<Schema extends v.GenericSchema>(reply: HttpReply, schema: Schema): v.InferOutput<Schema>;
}

export function notionApi({ address, secret }: Connection): NotionApi {
  let nextRequestAt = 0;
  return {
    async call(method, path, json) {
      await pause(Math.max(0, nextRequestAt - Date.now()));
      nextRequestAt = Date.now() + REQUEST_GAP_MS;
      return request({
        url: `${address.replace(/\/+(v1\/*)?$/, '')}/v1/${path}`,
        method,
        json,
        headers: { authorization: `Bearer ${secret}`, 'notion-version': VERSION },
        attempts: ATTEMPTS,
        timeoutMs: TIMEOUT_MS,
        // After any other failure a write may have happened all the same.
        retries: ({ status }) => status === 429 || status === 529 || (method === 'GET' && isTemporaryStatus(status)),
      });
    },
    read(reply, schema) {
      if (reply.ok && v.is(schema, reply.json)) return reply.json;
      throw explain(reply, secret);
    },
  };
}

/** The pages and databases shared with the integration, latest first. `more` says that a query would find others. */
export async function searchParents(
  connection: Connection,
  query: string,
): Promise<{ parents: NotionParent[]; more: boolean }> {
  const api = notionApi(connection);
  const parents: NotionParent[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MAX_SEARCH_PAGES; page++) {
    const search = { query: query.trim() || undefined, page_size: 100, start_cursor: cursor };
    const { results, has_more, next_cursor } = api.read(await api.call('POST', 'search', search), searchResults);
    for (const { object, id, title, properties = {} } of results) {
      const runs = title ?? Object.values(properties).find((property) => property.title)?.title;
      const text = v.is(richText, runs) ? runs.map((run) => run.plain_text).join('') : '';
      parents.push({ id, kind: object === 'page' ? 'page' : 'database', title: text || say('pageUntitled') });
    }
    cursor = (has_more && next_cursor) || undefined;
    if (!cursor) break;
  }
  return { parents, more: cursor !== undefined };
}

function explain({ status, json }: HttpReply, secret: string): WinnowError {
  if (status === 401) return new WinnowError('bad-token', say('notionBadToken'));
  if (status === 404) {
    return new WinnowError('not-shared', say('notionNotShared'));
  }
  if (status === 429) return new WinnowError('rate-limited', say('notionRateLimited'));
  const said = v.is(v.object({ message: v.string() }), json) ? json.message : `HTTP ${status}`;
  return new WinnowError(failureCode(status), say('notionAnswered', quoteSafely(said, [secret])));
}
