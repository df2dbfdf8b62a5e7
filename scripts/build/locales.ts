import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const localesFolder = join(import.meta.dirname, '../../src/_locales');

/** Joins a language's files, one for each feature, into the single file that browsers read. */
export function mergeMessages(language: string): Record<string, { message: string }> {
  const messages: Record<string, { message: string }> = {};
  const homes = new Map<string, string>();
  for (const file of readdirSync(join(localesFolder, language))) {
    const texts: Record<string, string> = JSON.parse(readFileSync(join(localesFolder, language, file), 'utf8'));
    for (const [key, message] of Object.entries(texts)) {
      if (!/^\w+$/.test(key)) throw new Error(`${file}: "${key}" may hold only letters, digits and underscores.`);
      // Browsers ignore the case of message names.
      const home = homes.get(key.toLowerCase());
      if (home) throw new Error(`The message "${key}" is in both ${home} and ${file}.`);
      homes.set(key.toLowerCase(), file);
      messages[key] = { message };
    }
  }
  return messages;
}

export function locales(): Plugin {
  return {
    name: 'winnow:locales',
    generateBundle() {
      for (const language of readdirSync(localesFolder)) {
        const source = JSON.stringify(mergeMessages(language));
        this.emitFile({ type: 'asset', fileName: `_locales/${language}/messages.json`, source });
      }
    },
  };
}
