import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { buildCommand } from '../../scripts/build/library.ts';

/** Builds the command line for one test file, in a folder that has no node_modules above it. */
export function useCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-command-'));
  const path = join(folder, 'cli/winnow.js');
  beforeAll(async () => {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await buildCommand(join(folder, 'cli'));
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const winnow = (args: string[], env = {}) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((done) => {
      const options = { cwd: folder, env: { ...process.env, FORCE_COLOR: undefined, ...env } };
      execFile(process.execPath, [path, ...args], options, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, stderr }),
      ).stdin?.end();
    });
  return { folder, path, winnow };
}
