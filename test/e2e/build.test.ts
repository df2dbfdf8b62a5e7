import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { writeArchive } from '../../scripts/build/archive.ts';
import { distFolder, projectRoot } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { say } from '../../src/page/say.ts';
import { browserNames } from '../support/extension.ts';

describe.each(browserNames.map((name) => targetOf[name]))('the build for %s', (target) => {
  const read = (path: string): string => readFileSync(join(distFolder(target), path), 'utf8');
  const copyScript = 'src/extension/content/entries/core.js';

  test('asks for no access to sites, and shows pages nothing', () => {
    const manifest = JSON.parse(read('manifest.json'));
    for (const key of ['host_permissions', 'content_scripts', 'web_accessible_resources', 'externally_connectable']) {
      expect(manifest).not.toHaveProperty(key);
    }
    expect(manifest.permissions).toContain('activeTab');
  });

  test("no default shortcut opens one of Firefox's menus, which get the keys first", () => {
    expect(read('manifest.json')).not.toMatch(/Alt\+Shift\+[FEVSBTH]"/);
  });

  test('the script injected for a copy has at most 300 kB of code and 250 kB of model, and no network code', () => {
    const model = statSync(new URL('../../src/filters/auto/model.json', import.meta.url)).size;
    expect(model).toBeLessThanOrEqual(250_000);
    expect(statSync(join(distFolder(target), copyScript)).size - model).toBeLessThanOrEqual(300_000);
    expect(read(copyScript)).not.toMatch(/\bfetch\(|XMLHttpRequest|sendBeacon|indexedDB/);
  });

  test('no script holds the English messages', () => {
    const scripts = readdirSync(distFolder(target), { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.js'),
    );
    expect(scripts.filter((name) => read(name).includes(say('pageEmpty')))).toEqual([]);
  });

  test("no other page gets the popup's styles", () => {
    const sheetsOf = (page: string) =>
      read(`src/extension/pages/${page}/index.html`).match(/assets\/[^"]+\.css/g) ?? [];
    const pages = readdirSync(join(distFolder(target), 'src/extension/pages'));
    expect(pages.filter((page) => sheetsOf(page).some((sheet) => read(sheet).includes(':has(.actions)')))).toEqual([
      'popup',
    ]);
  });

  test('carries the licences of what it bundles', () => {
    for (const name of ['The Winnow authors', '@mozilla/readability', 'preact', 'turndown', 'webextension-polyfill']) {
      expect(read('LICENSES.txt')).toContain(name);
    }
  });

  test.runIf(target === 'firefox')('its archive passes web-ext lint', async () => {
    const command = [
      join(projectRoot, 'node_modules/web-ext/bin/web-ext.js'),
      'lint',
      '--output=json',
      '--source-dir',
      writeArchive(target),
    ];
    const { stdout } = await promisify(execFile)(process.execPath, command, {
      env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
    });
    expect(JSON.parse(stdout).errors).toEqual([]);
  });
});
