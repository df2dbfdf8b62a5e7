import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Rate } from '../../../../page/model.ts';
import { t } from '../../../platform/i18n.ts';
import { toError, toProblem } from '../../../platform/notice.ts';
import { modelsWorker } from '../calls.ts';

export const rateRequestSchema = v.object({ query: v.string(), texts: v.array(v.string()) });

export type RateRequest = v.InferOutput<typeof rateRequestSchema>;

/** Not a setting: it says that this profile holds the files, which no export carries. */
const ON_KEY = 'localModel';

export function setLocalModelOn(on: boolean): Promise<void> {
  return on ? browser.storage.local.set({ [ON_KEY]: Date.now() }) : browser.storage.local.remove(ON_KEY);
}

/** Tells whether search by meaning is on: once now, and again whenever the model is installed or removed. */
export async function watchLocalModel(listener: (on: boolean) => void, signal?: AbortSignal): Promise<void> {
  const onChange = (changes: Record<string, browser.Storage.StorageChange>): void => {
    if (ON_KEY in changes) listener(Boolean(changes[ON_KEY]?.newValue));
  };
  browser.storage.onChanged.addListener(onChange);
  signal?.addEventListener('abort', () => browser.storage.onChanged.removeListener(onChange));
  listener(ON_KEY in (await browser.storage.local.get(ON_KEY)));
}

/** The model on this device, for content scripts and extension pages alike. */
export const rateOnDevice: Rate = (query, texts) =>
  modelsWorker.rate({ query, texts }).catch((error) => {
    const { code, message } = toProblem(error);
    const needsFiles = code === 'model-missing' || code === 'model-corrupt';
    throw toError({ code, message: needsFiles ? `${message} ${t('localMend')}` : message });
  });
