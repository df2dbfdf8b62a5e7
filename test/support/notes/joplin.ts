import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startLoopback } from '../../stand-ins/loopback.ts';
import { until } from '../host.ts';
import { installJoplin } from './install-joplin.ts';

export const JOPLIN_TOKEN = 'winnow-test-token-0123456789abcdef';

/** Joplin's own command-line app, serving the Data API from a fresh profile on a port of its own. */
export async function startJoplin() {
  const profile = await mkdtemp(join(tmpdir(), 'winnow-joplin-'));
  const joplin = [await installJoplin(), '--profile', profile];
  const placeholder = await startLoopback(() => ({}));
  const { url } = placeholder;
  const settings = join(profile, 'import.json');
  await writeFile(settings, JSON.stringify({ 'api.token': JOPLIN_TOKEN, 'api.port': Number(new URL(url).port) }));
  await promisify(execFile)(process.execPath, [...joplin, 'config', '--import-file', settings]);
  await placeholder.close();
  let server: ReturnType<typeof spawn> | undefined;

  async function api(path: string, data?: object, method = data ? 'POST' : 'GET'): Promise<any> {
    const address = new URL(path, url);
    address.searchParams.set('token', JOPLIN_TOKEN);
    const text = await (await fetch(address, { method, body: data && JSON.stringify(data) })).text();
    return text && JSON.parse(text);
  }

  async function start() {
    server = spawn(process.execPath, [...joplin, 'server', 'start'], { stdio: 'ignore' });
    await until('Joplin to start', () => api('folders'));
  }

  async function stop() {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
    server = undefined;
  }

  await start();
  return {
    url,
    api,
    start,
    stop,
    async notesTitled(title: string) {
      const { items } = await api('notes?fields=id,title,body,source_url,parent_id');
      return items.filter((note) => note.title === title);
    },
    async close() {
      await stop();
      await rm(profile, { recursive: true, force: true });
    },
  };
}
