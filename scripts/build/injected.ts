import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Most of their code runs as soon as they are injected, so it is quicker to compile it in one pass than call by call. */
const RUN_AT_ONCE = ['core.js', 'reader.js', 'review.js'];
const COMPILE_HINT = '//# allFunctionsCalledOnLoad\n';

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
        const code = withoutNoncharacters(readFileSync(join(folder, name), 'utf8'));
        writeFileSync(join(folder, name), RUN_AT_ONCE.includes(name) ? COMPILE_HINT + code : code);
      }
    },
  };
}
