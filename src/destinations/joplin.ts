import * as v from 'valibot';
import { parseAddress } from '../http/address.ts';
import { quoteSafely } from '../http/quote.ts';
import { type HttpReply, request } from '../http/request.ts';
import { pause } from '../http/retry.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { type Connection, type Destination, failureCode, type Place } from './destination.ts';

/** Joplin's clipper service takes the first of these that is free. */
export const JOPLIN_ADDRESSES = Array.from({ length: 11 }, (_, index) => `http://127.0.0.1:${41184 + index}`);

const DEFAULT_NOTEBOOK = 'Clippings';
const PING_TIMEOUT_MS = 10_000;
/** Joplin downloads a note's images before it answers. */
const SAVE_TIMEOUT_MS = 240_000;
const PAIRING_POLL_MS = 500;
const PAIRING_POLLS = 240;

const withId = v.object({ id: v.string() });
const notebookPage = v.object({
  items: v.array(v.object({ id: v.string(), title: v.string(), parent_id: v.string() })),
  has_more: v.boolean(),
});

export interface JoplinOptions {
  /** Empty for a notebook named Clippings, which is made if need be. */
  notebookId: string;
}

export function joplinDestination(connection: Connection, options: JoplinOptions): Destination {
  return async (note) => {
    const notebook = await chooseNotebook(connection, options.notebookId);
    const receipt = { confirmed: true, place: `Joplin (${notebook.title})`, problems: [] };
    // The note brings its own id, which Joplin accepts only once.
    const arrived = async (): Promise<boolean> => (await call(connection, `notes/${note.id}?fields=id`)).ok;
    if (await arrived()) return receipt;
    // Loaded late, since setting up its Markdown parser would slow each start of the worker.
    const { inlineImages } = await import('./note/images.ts');
    const reply = await call(connection, 'notes', {
      id: note.id,
      parent_id: notebook.id,
      title: note.title,
      // Joplin downloads a cited image too, but then links only those whose address is in place.
      body: inlineImages(note.body),
      source_url: note.metadata.url,
      author: note.metadata.author,
      tags: note.tags.join(','),
    });
    // An earlier attempt may have finished in the meantime.
    if (reply.ok || !(await arrived())) read(reply, withId, connection);
    return receipt;
  };
}

/** The first address at which Joplin answers. */
export async function findJoplin(addresses: string[]): Promise<string> {
  for (const address of addresses) {
    const url = new URL('/ping', parseAddress(address));
    const reply = await request({ url: url.href, attempts: 1, timeoutMs: PING_TIMEOUT_MS }).catch(() => undefined);
    if (reply?.text === 'JoplinClipperServer') return url.origin;
  }
  throw new WinnowError('unreachable', say('joplinNoAnswer'));
}

/** Makes Joplin ask its user, and gives the token once they agree. */
export async function pairWithJoplin(address: string, signal?: AbortSignal): Promise<string> {
  const connection = { address, secret: '' };
  const ticket = read(await call(connection, 'auth', {}), v.object({ auth_token: v.string() }), connection);
  const answer = v.object({ status: v.string(), token: v.optional(v.string()) });
  for (let poll = 0; poll < PAIRING_POLLS; poll++) {
    await pause(PAIRING_POLL_MS, signal);
    const reply = await call(connection, `auth/check?auth_token=${encodeURIComponent(ticket.auth_token)}`);
    if (!reply.ok) throw new WinnowError('pairing', say('joplinCannotPair'));
    const { status, token } = read(reply, answer, connection);
    if (status === 'accepted' && token) return token;
    if (status === 'rejected') throw new WinnowError('pairing', say('joplinRejected'));
  }
  throw new WinnowError('pairing', say('joplinUnanswered'));
}

/** Every notebook, titled with its path and in that order. */
export async function listNotebooks(connection: Connection): Promise<Place[]> {
  // The token goes to a port only once Joplin is known to be behind it.
  await findJoplin([connection.address]);
  const notebooks = new Map<string, { title: string; parent_id: string }>();
  for (let page = 1, more = true; more; page++) {
    const reply = await call(connection, `folders?fields=id,title,parent_id&order_by=id&limit=100&page=${page}`);
    const { items, has_more } = read(reply, notebookPage, connection);
    for (const item of items) notebooks.set(item.id, item);
    more = has_more && items.length > 0;
  }
  const pathOf = (id: string, below: string[] = []): string[] => {
    const notebook = notebooks.get(id);
    return notebook && !below.includes(id) ? [...pathOf(notebook.parent_id, [...below, id]), notebook.title] : [];
  };
  return [...notebooks.keys()]
    .map((id) => ({ id, title: pathOf(id).join(' / ') }))
    .sort((a, b) => a.title.localeCompare(b.title));
}

async function chooseNotebook(connection: Connection, id: string): Promise<Place> {
  const notebooks = await listNotebooks(connection);
  const found = notebooks.find((notebook) => (id ? notebook.id === id : notebook.title === DEFAULT_NOTEBOOK));
  if (found) return found;
  // Joplin would accept the note, and show it nowhere.
  if (id) throw new WinnowError('no-notebook', say('joplinNoNotebook'));
  const made = read(await call(connection, 'folders', { title: DEFAULT_NOTEBOOK }), withId, connection);
  return { id: made.id, title: DEFAULT_NOTEBOOK };
}

function call({ address, secret }: Connection, path: string, data?: object): Promise<HttpReply> {
  const url = new URL(`/${path}`, address);
  if (secret) url.searchParams.set('token', secret);
  if (!data) return request({ url: url.href, attempts: 1 });
  return request({ url: url.href, attempts: 1, body: asciiJson(data), timeoutMs: SAVE_TIMEOUT_MS });
}

/** Joplin decodes a request piece by piece, which ruins a multi-byte letter that falls between two pieces. */
function asciiJson(data: object): string {
  return JSON.stringify(data).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function read<Schema extends v.GenericSchema>(
  reply: HttpReply,
  schema: Schema,
  { secret }: Connection,
): v.InferOutput<Schema> {
  if (reply.ok && v.is(schema, reply.json)) return reply.json;
  if (reply.status === 403 && secret) {
    throw new WinnowError('bad-token', say('joplinBadToken'));
  }
  // A stack trace follows the first line.
  const said = v.is(v.object({ error: v.string() }), reply.json) ? reply.json.error.split('\n')[0] : undefined;
  throw new WinnowError(
    failureCode(reply.status),
    say('joplinAnswered', quoteSafely(said ?? `HTTP ${reply.status}`, [secret])),
  );
}
