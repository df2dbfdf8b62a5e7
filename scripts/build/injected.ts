import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** The minifier writes code points such as U+FFFF as they are, and Chromium refuses to inject a file that has one. */
export function withoutNoncharacters(code: string): string {
  return code.replace(/\p{Noncharacter_Code_Point}/gu, (character) =>
    character.replace(/./g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`),
  );
}

/** crxjs builds the injected scripts without our plugins, so they are finished on disk. */
export function finishInjectedScripts(): Plugin {
  return {
    name: 'winnow:finish-injected-scripts',
    writeBundle({ dir = '' }) {
      const folder = join(dir, 'src/extension/content/entries');
      for (const name of readdirSync(folder)) {
        writeFileSync(join(folder, name), withoutNoncharacters(readFileSync(join(folder, name), 'utf8')));
      }
    },
  };
}
