import browser from 'webextension-polyfill';
import { WinnowError } from '../../page/problem.ts';
import { t } from './i18n.ts';
import { causeOfRefusal, type Refusal } from './refusal.ts';

const messages = {
  'browser-page': 'unreachableBrowserPage',
  'extension-store': 'unreachableStore',
  pdf: 'pdfTabChooseFile',
  'file-access': 'unreachableFile',
  'error-page': 'unreachableErrorPage',
  'protected-page': 'unreachableProtected',
  'no-access': 'unreachableNoAccess',
  'sleeping-tab': 'unreachableSleeping',
} as const satisfies Record<Refusal, string>;

/** Turns a browser's refusal to run a script into its cause and what to do about it. */
export async function explainUnreachable(tabId: number, error: unknown): Promise<unknown> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return new WinnowError('tab-closed', t('tabClosed'));
  const reason = (error as Error | undefined)?.message ?? '';
  // The fault is in our own file, not in the page.
  if (/Could not load file|Unable to load script/.test(reason)) return error;
  const cause = causeOfRefusal(tab, reason);
  return new WinnowError(cause, t(messages[cause]));
}
