import { parseAddress } from '../http/address.ts';
import { quoteSafely } from '../http/quote.ts';
import { type HttpReply, request } from '../http/request.ts';
import type { Note } from '../page/note.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { type Connection, type Destination, failureCode, isRefusal } from './destination.ts';

export interface WebhookOptions {
  /** The endpoint ignores a second delivery of the same id. */
  deduplicates: boolean;
  /** Makes the request, and throws `no-connection` in place of `unreachable` where it is known that nothing was sent. */
  postOnce?: ((url: URL, post: () => Promise<HttpReply>) => Promise<HttpReply>) | undefined;
}

/** The connection's secret is the optional header, as `Name: value`. */
export function webhookDestination(connection: Connection, options: WebhookOptions): Destination {
  return async (note, attempt) => {
    const url = parseAddress(connection.address);
    const header = parseHeader(connection.secret);
    const { progress } = attempt;
    await attempt.record({ inDoubt: !options.deduplicates });
    const post = (): Promise<HttpReply> =>
      request({
        url: url.href,
        headers: { ...header, 'idempotency-key': note.id },
        json: payload(note),
        retries: ({ status }) => status === 429,
      });
    const reply = await (options.postOnce?.(url, post) ?? post()).catch(async (error: WinnowError) => {
      if (error.code === 'no-connection') await attempt.record(progress);
      throw error;
    });
    if (reply.ok) return { confirmed: true, place: url.host, problems: [] };
    if (isRefusal(reply.status)) await attempt.record(progress);
    if (reply.status === 413) throw new WinnowError('too-large', say('webhookTooLarge', url.host));
    // Many services put the credential in the address itself.
    const parts = [...url.pathname.split('/'), ...url.searchParams.values()].filter((part) => part.length >= 12);
    const secrets = [...Object.values(header).flatMap((value) => [value, value.split(' ').at(-1)]), ...parts];
    const said = /html/.test(reply.headers.get('content-type') ?? '') ? '' : quoteSafely(reply.text, secrets);
    throw new WinnowError(
      failureCode(reply.status),
      say(said ? 'webhookSaid' : 'webhookStatus', url.host, String(reply.status), said),
    );
  };
}

/** Reads `Name: value`. The message leaves the text out, since it is a secret. */
export function parseHeader(line: string): Record<string, string> {
  if (!line.trim()) return {};
  const [, name, value] = /^([\w-]+)\s*:\s*([!-~][ -~]*)$/.exec(line.trim()) ?? [];
  if (!name || !value) {
    throw new WinnowError('bad-header', say('webhookBadHeader'));
  }
  if (/^(cookie|host|origin|referer|connection|content-length|sec-.*|proxy-.*)$/i.test(name)) {
    throw new WinnowError('bad-header', say('webhookForbiddenHeader', name));
  }
  if (/^idempotency-key$/i.test(name)) {
    throw new WinnowError('bad-header', say('webhookOwnHeader'));
  }
  return { [name]: value };
}

function payload(note: Note): object {
  return {
    version: 1,
    id: note.id,
    title: note.title,
    url: note.metadata.url,
    tags: note.tags,
    query: note.query,
    clippedAt: note.clippedAt,
    path: [...note.folder, `${note.name}.md`].join('/'),
    metadata: note.metadata,
    frontMatter: note.frontMatter,
    markdown: note.body,
  };
}
