import * as v from 'valibot';
import { WinnowError } from '../../../page/problem.ts';
import { firstFault } from '../../platform/first-fault.ts';
import { t } from '../../platform/i18n.ts';
import { sections, settingsSchema } from '../../platform/settings/all.ts';
import { invalidSettings, settingsVersion } from '../../platform/settings/section.ts';
import { selectorFault } from './faults.ts';
import type { Rule } from './settings.ts';

const MAX_FILE_MB = 5;
const MAX_NAMED_FIELDS = 10;

type Fields = Record<string, unknown>;

export interface SettingsFile {
  /** Valid input for `importSettings`. */
  data: Fields;
  /** The fields that are no setting of this release. */
  ignored: string[];
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function refusal(...message: Parameters<typeof t>): WinnowError {
  return new WinnowError('invalid-settings', t(...message));
}

/** The paths that `given` has and the schema left out of `read`. */
function* leftOut(given: unknown, read: unknown, path: string): Generator<string> {
  if (typeof given !== 'object' || given === null || typeof read !== 'object' || read === null) return;
  // The schema would read a list as a group with every field at its default.
  if (Array.isArray(given) !== Array.isArray(read))
    throw refusal('invalidSettings', path.slice(0, -1), t('backupIsList'));
  for (const [name, value] of Object.entries(given)) {
    if (Object.hasOwn(read, name)) yield* leftOut(value, (read as Fields)[name], `${path}${name}.`);
    else yield path + name.slice(0, 60);
  }
}

function checkRules(rules: Rule[]): void {
  const sites = new Set<string>();
  for (const { site, keep, drop } of rules) {
    const fault = sites.has(site) ? t('ruleSiteTaken', site) : selectorFault([...keep, ...drop]);
    if (fault) throw refusal('backupBadRule', site, fault);
    sites.add(site);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw text.trim() ? refusal('backupNotJson', (error as Error).message) : refusal('backupEmpty');
  }
}

/** Checks an exported file whole, and stores nothing. Throws `invalid-settings`, naming the first fault. */
export async function readSettingsFile(file: Blob): Promise<SettingsFile> {
  if (file.size > MAX_FILE_MB * 1e6) throw refusal('backupTooLarge', MAX_FILE_MB);
  const given = parse(await file.text());
  if (!isFields(given) || typeof given.version !== 'number') throw refusal('backupNotOurs');
  if (given.version > settingsVersion) throw refusal('backupTooNew', given.version, settingsVersion);
  if (!sections.some(({ name }) => name in given)) throw refusal('backupNotOurs');
  const checked = v.safeParse(settingsSchema, given, firstFault);
  if (!checked.success) throw invalidSettings(checked.issues[0]);
  const data: Fields = checked.output;
  const ignored = [...leftOut(given, data, '')];
  checkRules((data.rules as { sites: Rule[] } | undefined)?.sites ?? []);
  return { data, ignored: ignored.length > MAX_NAMED_FIELDS ? [...ignored.slice(0, MAX_NAMED_FIELDS), '…'] : ignored };
}
