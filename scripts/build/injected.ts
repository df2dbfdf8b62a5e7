import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

function escaped(character: string): string {
  return character.replace(/./g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
}

/** The minifier writes code points such as U+FFFF as they are, and Chromium refuses to inject a file that has one. */
export function escapeNoncharacters(): Plugin {
  return {
    name: 'winnow:escape-noncharacters',
    writeBundle({ dir = '' }) {
      const folder = join(dir, 'src/extension/content/entries');
      for (const path of readdirSync(folder).map((name) => join(folder, name))) {
        writeFileSync(path, readFileSync(path, 'utf8').replace(/\p{Noncharacter_Code_Point}/gu, escaped));
      }
    },
  };
}
