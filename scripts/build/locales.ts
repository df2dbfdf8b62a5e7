import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Alias, Plugin } from 'vite';
import { translatedForm } from '../../src/page/say.ts';

const sourceFolder = join(import.meta.dirname, '../../src');
const localesFolder = join(sourceFolder, '_locales');

export const LANGUAGES = readdirSync(localesFolder);
export const PLURAL_FORM = /^(\w+)_(zero|one|two|few|many|other)$/;

/** Chromium and its store know Portuguese only by country. */
const FOLDERS: Record<string, string[]> = { pt: ['pt_BR', 'pt_PT'] };

/** Joins a language's files, of which there is one for each feature. */
export function readMessages(language: string): Record<string, string> {
  const messages: Record<string, string> = {};
  const homes = new Map<string, string>();
  for (const file of readdirSync(join(localesFolder, language))) {
    const texts: Record<string, string> = JSON.parse(readFileSync(join(localesFolder, language, file), 'utf8'));
    for (const [key, message] of Object.entries(texts)) {
      if (!/^\w+$/.test(key)) throw new Error(`${file}: "${key}" may hold only letters, digits and underscores.`);
      // Browsers take this for a named placeholder, and Chromium then refuses the whole extension.
      if (/\$\w+\$/.test(message)) throw new Error(`${language}/${file}: put a space between the values of "${key}".`);
      // Browsers ignore the case of message names.
      const home = homes.get(key.toLowerCase());
      if (home) throw new Error(`The message "${key}" is in both ${home} and ${file}.`);
      homes.set(key.toLowerCase(), file);
      messages[key] = message;
    }
  }
  return messages;
}

/** The single file that browsers read. */
export function mergeMessages(language: string): Record<string, { message: string }> {
  const nameOf = (key: string): string =>
    language === 'en' ? key : key.replace(PLURAL_FORM, (_, stem, category) => translatedForm(stem, category));
  return Object.fromEntries(Object.entries(readMessages(language)).map(([key, message]) => [nameOf(key), { message }]));
}

export function locales(): Plugin {
  return {
    name: 'winnow:locales',
    generateBundle() {
      for (const language of LANGUAGES) {
        const source = JSON.stringify(mergeMessages(language));
        for (const folder of FOLDERS[language] ?? [language])
          this.emitFile({ type: 'asset', fileName: `_locales/${folder}/messages.json`, source });
      }
    },
  };
}

/** Makes `say` ask the browser. It is no plugin, since crxjs builds the injected scripts without ours. */
export const browserMessages: Alias = {
  find: './message-source.ts',
  replacement: join(sourceFolder, 'extension/platform/browser-messages.ts'),
};

/** Gives the test for whether `code` names a message: whole, or by its start, as in `reviewWhy_${why}`. */
export function usedIn(code: string): (key: string) => boolean {
  const names = new Set(code.match(/(?<=['"`])\w+(?=['"`])/g));
  const families = code.match(/(?<=`)\w{4,}(?=\$\{)/g) ?? [];
  return (key) =>
    names.has(key) || names.has(key.replace(PLURAL_FORM, '$1')) || families.some((start) => key.startsWith(start));
}

/** Leaves in a build of the library only the messages that it can say, as a string that is parsed at the first one. */
export function usedMessages(): Plugin {
  const slot = '__WINNOW_MESSAGES__';
  return {
    name: 'winnow:used-messages',
    load: {
      filter: { id: /\/src\/page\/english-messages\.ts$/ },
      handler: () => `export const englishMessages = () => JSON.parse(${slot});`,
    },
    renderChunk(code, _chunk, _options, { chunks }) {
      if (!code.includes(slot)) return null;
      const modules = Object.values(chunks).flatMap((chunk) => Object.values(chunk.modules));
      const isUsed = usedIn(modules.map((module) => module.code).join('\n'));
      const used = Object.entries(readMessages('en')).filter(([key]) => isUsed(key));
      return code.replace(slot, () => JSON.stringify(JSON.stringify(Object.fromEntries(used))));
    },
  };
}
