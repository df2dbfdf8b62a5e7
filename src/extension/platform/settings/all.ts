import * as v from 'valibot';
import { modelsSettings } from '../../features/models/settings.ts';
import { notesSettings } from '../../features/notes/settings.ts';
import { readerSettings } from '../../features/reader/settings.ts';
import { rulesSettings } from '../../features/rules/settings.ts';
import { firstFault } from '../first-fault.ts';
import { generalSettings } from './general.ts';
import { invalidSettings, keepSections, settingsVersion, storeSections } from './section.ts';

export const sections = [generalSettings, modelsSettings, notesSettings, readerSettings, rulesSettings];

/** All settings as one document. Keys and tokens are no part of it: see platform/secrets.ts. */
export const settingsSchema = v.object({
  version: v.literal(settingsVersion),
  ...Object.fromEntries(sections.map(({ name, schema }) => [name, v.optional(schema)])),
});

/** The stored fields that cannot be read, wholly or in part. */
export async function damagedSettings(): Promise<string[]> {
  const found = sections.map(async ({ name, damagedFields }) =>
    (await damagedFields()).map((field) => `${name}.${field}`),
  );
  return (await Promise.all(found)).flat();
}

export async function exportSettings(): Promise<object> {
  const values = await Promise.all(sections.map(async (section) => [section.name, await section.load()]));
  return { version: settingsVersion, ...Object.fromEntries(values) };
}

/** Replaces the sections that `data` holds, and gives the way back. If a part is not valid, names it and changes nothing. */
export async function importSettings(data: unknown): Promise<() => Promise<void>> {
  const checked = v.safeParse(settingsSchema, data, firstFault);
  if (!checked.success) throw invalidSettings(checked.issues[0]);
  const { version: _, ...values } = checked.output;
  const restore = await keepSections(Object.keys(values));
  await storeSections(values);
  return restore;
}
