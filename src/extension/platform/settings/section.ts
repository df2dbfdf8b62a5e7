import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { firstFault } from '../first-fault.ts';
import { t } from '../i18n.ts';

export const settingsVersion = 1;

type Change<Value> = Partial<Value> | ((current: Value) => Partial<Value>);

/** One feature's settings, under a storage key of their own so that features never overwrite one another. */
export interface Section<Value extends object> {
  name: string;
  schema: v.GenericSchema<unknown, Value>;
  defaults: Value;
  /** Never fails: a stored field that is not valid reads as its default, and such an item of a list is passed over. */
  load(): Promise<Value>;
  /** The names of the stored fields that are not valid. */
  damagedFields(): Promise<string[]>;
  /** Throws `invalid-settings` or `storage-full`, and then changes nothing. */
  save(change: Change<Value>): Promise<Value>;
  watch(listener: (value: Value) => void, signal: AbortSignal): void;
}

function storageKey(section: string): string {
  return `settings.${section}`;
}

export function invalidSettings(issue: v.BaseIssue<unknown>): WinnowError {
  return new WinnowError('invalid-settings', t('invalidSettings', v.getDotPath(issue) ?? '', issue.message));
}

/** Writes all the sections or none. */
export async function storeSections(values: Record<string, object>): Promise<void> {
  const items = Object.entries(values).map(([name, value]) => [storageKey(name), { version: settingsVersion, value }]);
  await browser.storage.local.set(Object.fromEntries(items)).catch((error: Error) => {
    throw new WinnowError('storage-full', t('storageFull', error.message));
  });
}

/** Gives the function that puts the sections back exactly as they are stored now. */
export async function keepSections(names: string[]): Promise<() => Promise<void>> {
  const keys = names.map(storageKey);
  const stored = await browser.storage.local.get(keys);
  return async () => {
    await browser.storage.local.set(stored);
    await browser.storage.local.remove(keys.filter((key) => !(key in stored)));
  };
}

const storedSchema = v.object({ version: v.number(), value: v.record(v.string(), v.unknown()) });

interface ParsedSection<Value> {
  fields: object;
  value: Value;
  damaged: string[];
  /** For each list, the items that are not valid. The others are still used. */
  unreadItems: Record<string, unknown[]>;
}

/** Every field needs a default: `v.optional(schema, default)`. */
export function defineSection<Entries extends v.ObjectEntries>(
  name: string,
  entries: Entries,
): Section<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  type Value = v.InferOutput<v.ObjectSchema<Entries, undefined>>;
  const key = storageKey(name);
  const schema = v.object(entries);
  /** The section as the writes under way will leave it. Building on this, no keystroke waits in a page that may close. */
  let upcoming: Promise<ParsedSection<Value>> | undefined;

  const faultsIn = (fields: object): unknown[][] =>
    v.safeParse(schema, fields).issues?.map((issue) => issue.path?.map(({ key }) => key) ?? []) ?? [];

  function salvage(fields: Record<string, unknown>): ParsedSection<Value> {
    const faults = faultsIn(fields);
    const readable = { ...fields };
    const unreadItems: ParsedSection<Value>['unreadItems'] = {};
    for (const [field, list] of Object.entries(fields)) {
      if (!Array.isArray(list)) continue;
      const faulty = new Set(faults.filter(([name]) => name === field).map(([, index]) => index));
      readable[field] = list.filter((_, index) => !faulty.has(index));
      unreadItems[field] = list.filter((_, index) => faulty.has(index));
    }
    for (const [field] of faultsIn(readable)) delete readable[String(field)];
    const damaged = [...new Set(faults.map(([field]) => String(field)))];
    return { fields, value: v.parse(schema, readable), damaged, unreadItems };
  }

  function read(stored: unknown): ParsedSection<Value> {
    const intact = v.is(storedSchema, stored);
    const fields = intact ? stored.value : {};
    const whole = v.safeParse(schema, fields);
    if (!whole.success) return salvage(fields);
    const damaged = intact || stored === undefined ? [] : Object.keys(entries);
    return { fields, value: whole.output, damaged, unreadItems: {} };
  }

  async function fetchStored(): Promise<ParsedSection<Value>> {
    return read((await browser.storage.local.get(key))[key]);
  }

  function changedBy(
    change: Change<Value>,
    { fields, value, unreadItems }: ParsedSection<Value>,
  ): ParsedSection<Value> {
    const patch = typeof change === 'function' ? change(value) : change;
    const checked = v.safeParse(schema, { ...value, ...patch }, firstFault);
    if (!checked.success) throw invalidSettings(checked.issues[0]);
    // Other fields stay as stored, so that one this release cannot read is not lost.
    const changed = Object.entries(checked.output)
      .filter(([field]) => field in patch)
      // So do such items of a list that is only being edited.
      .map(([field, now]) => [
        field,
        typeof change === 'function' && Array.isArray(now) ? [...now, ...(unreadItems[field] ?? [])] : now,
      ]);
    return read({ version: settingsVersion, value: { ...fields, ...Object.fromEntries(changed) } });
  }

  return {
    name,
    schema,
    defaults: read(undefined).value,
    load: async () => (await fetchStored().catch(() => read(undefined))).value,
    damagedFields: async () => (await fetchStored()).damaged,
    async save(change) {
      const before = upcoming ?? fetchStored();
      const after = before.then((reading) => changedBy(change, reading));
      const own = after.catch(() => before).catch(fetchStored);
      upcoming = own;
      try {
        const { fields, value } = await after;
        await storeSections({ [name]: fields });
        return value;
      } finally {
        if (upcoming === own) upcoming = undefined;
      }
    },
    watch(listener, signal) {
      if (signal.aborted) return;
      const onChange = (changes: Record<string, browser.Storage.StorageChange>, area: string): void => {
        if (area === 'local' && changes[key]) listener(read(changes[key].newValue).value);
      };
      browser.storage.onChanged.addListener(onChange);
      signal.addEventListener('abort', () => browser.storage.onChanged.removeListener(onChange));
    },
  };
}
