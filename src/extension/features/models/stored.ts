import { memoryCache } from '../../../filters/llm/cache.ts';
import { CACHED_VECTORS, cachedEmbed } from '../../../filters/semantic.ts';
import type { Embed, ModelClient } from '../../../page/model.ts';
import { WinnowError } from '../../../page/problem.ts';
import { connect } from '../../../providers/connect.ts';
import { PRESETS } from '../../../providers/presets.ts';
import { t } from '../../platform/i18n.ts';
import { type Access, hasAccess } from '../../platform/permissions.ts';
import { readSecret } from '../../platform/secrets.ts';
import { type Connection, modelsSettings, type Role } from './settings.ts';
import { destinationOf } from './wording.ts';

/** A day. Timers overflow past 24 days, and then fire at once. */
const MAX_TIMEOUT_SECONDS = 86_400;

export const keyName = (role: Role): string => `models.${role}`;

/** The key that was entered for this address's origin, under either role. */
export async function storedKey(role: Role, baseUrl: string): Promise<string | undefined> {
  const other = role === 'chat' ? 'embeddings' : 'chat';
  return (await readSecret(keyName(role), baseUrl)) ?? readSecret(keyName(other), baseUrl);
}

export function accessFor({ baseUrl }: Connection): Access {
  return { urls: [baseUrl], sendsContent: true };
}

/** A client for the connection, provided that the user has allowed its host. */
export async function openConnection(role: Role, connection: Connection, typedKey = ''): Promise<ModelClient> {
  const { timeoutSeconds } = await modelsSettings.load();
  const timeoutMs = timeoutSeconds ? Math.min(timeoutSeconds, MAX_TIMEOUT_SECONDS) * 1000 : undefined;
  if (connection.preset === 'browser') return connect({ kind: 'browser', timeoutMs });
  if (!(await hasAccess(accessFor(connection)))) {
    throw new WinnowError('no-permission', t('modelsNoAccess', destinationOf(connection)));
  }
  const apiKey = typedKey || (await storedKey(role, connection.baseUrl));
  return connect({ kind: PRESETS[connection.preset].kind, ...connection, apiKey, timeoutMs });
}

export async function storedModel(role: Role): Promise<{ client: ModelClient; destination: string }> {
  const connection = (await modelsSettings.load())[role];
  if (!connection) throw new WinnowError('not-set-up', t('modelsNotSetUp'));
  return { client: await openConnection(role, connection), destination: destinationOf(connection) };
}

const vectors = memoryCache<number[]>(CACHED_VECTORS);

/** For extension pages. Undefined if no embeddings are set up. */
export async function storedEmbed(): Promise<{ embed: Embed; host: string } | undefined> {
  const { embeddings } = await modelsSettings.load();
  if (!embeddings) return undefined;
  return {
    embed: async (texts, signal) => cachedEmbed(await openConnection('embeddings', embeddings), vectors)(texts, signal),
    host: destinationOf(embeddings),
  };
}
