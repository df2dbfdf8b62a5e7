import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { recipeSchema } from '../platform/settings/recipe.ts';
import { portName } from '../platform/stand-in.ts';
import type { Session } from './session.ts';

/** An open popup holds the session, so that the page is captured once, and hears when the page changes. */
export function servePopup(session: Session): void {
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== portName('popup')) return;
    const open = new AbortController();
    let unsent = {};
    port.onMessage.addListener((change) => {
      unsent = v.parse(v.partial(recipeSchema), change);
    });
    port.onDisconnect.addListener(() => {
      const change = session.showsWholePage ? { ...unsent, scope: 'page' as const } : unsent;
      if (Object.keys(change).length > 0) session.update(change).catch(() => undefined);
      open.abort();
    });
    session.hold(open.signal, {
      onChange: (view) => port.postMessage(view.revision),
      onFailure: () => port.postMessage('failed'),
    });
    session.visit.addEventListener('abort', () => port.disconnect(), { signal: open.signal });
  });
}
