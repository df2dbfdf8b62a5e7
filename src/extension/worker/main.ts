import browser from 'webextension-polyfill';
import { WinnowError } from '../../page/problem.ts';
import { captionsInWorker } from '../features/captions/worker.ts';
import { followInWorker } from '../features/follow/worker.ts';
import { framesInWorker } from '../features/frames/worker.ts';
import { marksInWorker } from '../features/marks/worker.ts';
import { modelsInWorker } from '../features/models/worker.ts';
import { notesInWorker } from '../features/notes/worker.ts';
import { pdfInWorker, standInAsCaller } from '../features/pdf/worker.ts';
import { readerInWorker } from '../features/reader/worker.ts';
import { reviewInWorker } from '../features/review/worker.ts';
import { welcomeInWorker } from '../features/welcome/worker.ts';
import { t } from '../platform/i18n.ts';
import { keepAlive } from '../platform/keep-alive.ts';
import { findHandler, isExtensionPage, receive, runHandler } from '../platform/messaging/protocol.ts';
import type { Caller, WorkerHandler } from '../platform/messaging/worker.ts';
import { standInAt } from '../platform/stand-in.ts';
import { coreInWorker } from './core.ts';
import type { WorkerFeature } from './feature.ts';
import { onGesture } from './gesture.ts';

/** About as long as a cold copy takes. */
const SETTLE_AFTER_MS = 200;

const features = new Map<string, WorkerFeature>([
  ['core', coreInWorker],
  ['reader', readerInWorker],
  ['review', reviewInWorker],
  ['frames', framesInWorker],
  ['captions', captionsInWorker],
  ['pdf', pdfInWorker],
  ['follow', followInWorker],
  ['marks', marksInWorker],
  ['notes', notesInWorker],
  ['models', modelsInWorker],
  ['welcome', welcomeInWorker],
]);

const menuItems = [...features.values()].flatMap((feature) => feature.menus ?? []);

receive('worker', async (envelope, sender) => {
  const calls = features.get(envelope.feature)?.calls;
  const table = typeof calls === 'function' ? await calls() : calls;
  const handler = findHandler<WorkerHandler<unknown, unknown>>(table, envelope);
  const standIn = standInAt(sender.url ?? '');
  const caller: Caller = standIn
    ? await standInAsCaller(standIn, sender.tab)
    : { kind: isExtensionPage(sender) ? 'page' : 'content', tab: sender.tab, url: sender.url };
  if (handler.from !== 'any' && handler.from !== caller.kind) throw new WinnowError('forbidden', t('forbidden'));
  return keepAlive(() => runHandler(handler, envelope, caller));
});

browser.commands.onCommand.addListener((name, tab) => {
  for (const { commands } of features.values()) if (commands?.[name]) onGesture(tab, commands[name]);
});

browser.contextMenus.onClicked.addListener((click, tab) => {
  const item = menuItems.find(({ id }) => id === click.menuItemId);
  if (item) onGesture(tab, (clicked) => item.run(clicked, click));
});

browser.runtime.onInstalled.addListener(async () => {
  await browser.contextMenus.removeAll();
  for (const { id, parentId, title, contexts } of menuItems)
    browser.contextMenus.create({ id, parentId, title: t(title), contexts });
});

for (const feature of features.values()) feature.start?.();
setTimeout(() => {
  for (const feature of features.values()) void feature.settle?.();
}, SETTLE_AFTER_MS);
