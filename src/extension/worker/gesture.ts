import type browser from 'webextension-polyfill';
import { restoreMarks } from '../features/marks/worker.ts';
import { remedyFor } from '../features/pdf/remedy.ts';
import { keepAlive } from '../platform/keep-alive.ts';
import { failureNotice, toProblem } from '../platform/notice.ts';
import { showPopup } from '../platform/toolbar.ts';
import type { Tab } from './feature.ts';
import { notify } from './notify.ts';

/** Runs what a shortcut or click asked for, at once so that the gesture still counts, and shows any failure. */
export function onGesture(tab: browser.Tabs.Tab | undefined, run: (tab: Tab) => Promise<unknown>): void {
  const id = tab?.id;
  if (!tab || id === undefined) return;
  keepAlive(() => run({ ...tab, id }))
    .catch((error) => {
      const say = () => notify(id, failureNotice(error));
      // The popup asks for what a PDF needs.
      return remedyFor(toProblem(error).code) === 'password' ? showPopup(id).catch(say) : say();
    })
    // The gesture has given access to the page, so its marks can come back.
    .then(() => restoreMarks(tab))
    .catch(() => undefined);
}
