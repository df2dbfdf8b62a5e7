import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../../scripts/build/extension.ts';
import { mergeMessages, usedIn } from '../../../scripts/build/locales.ts';

const messages = mergeMessages('en');

test('every message is used', () => {
  const folder = join(projectRoot, 'src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
  const source = [...files, '../manifest.json'].map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
  const isUsed = usedIn(source.replace(/__MSG_(\w+)__/g, '$1'));
  expect(Object.keys(messages).filter((key) => !isUsed(key))).toEqual([]);
});
