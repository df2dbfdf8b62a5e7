import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { findBrowser, findInstalled } from '../../../../scripts/browser/find.ts';

const folder = mkdtempSync(join(tmpdir(), 'winnow-path-'));
for (const command of ['firefox-esr', 'my-firefox']) writeFileSync(join(folder, command), '');

afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['', 'firefox-esr'],
  ['my-firefox', 'my-firefox'],
  [join(folder, 'my-firefox'), 'my-firefox'],
])('the setting "%s" finds %s', (setting, command) => {
  vi.stubEnv('PATH', folder);
  vi.stubEnv('WINNOW_FIREFOX', setting);
  expect(findInstalled('firefox')).toBe(join(folder, command));
});

test('a setting that names nothing is an error, not a reason to use another browser', () => {
  vi.stubEnv('WINNOW_CHROMIUM', join(folder, 'missing'));
  expect(() => findInstalled('chromium')).toThrow(/WINNOW_CHROMIUM.*does not exist/);
});

test.runIf(process.platform === 'linux')('a missing browser is installed with apt', async () => {
  const script = (name: string, body: string) =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}`, { mode: 0o755 });
  script('apt-get', `echo "$@" > "${folder}/chromium"`);
  script('sudo', 'exec "$@"');
  symlinkSync('/usr/bin/env', join(folder, 'env'));
  vi.stubEnv('PATH', folder);
  vi.stubEnv('WINNOW_CHROMIUM', '');
  expect(readFileSync(await findBrowser('chromium'), 'utf8')).toMatch(/install -y .* chromium$/m);
});
