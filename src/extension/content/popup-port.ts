import browser from 'webextension-polyfill';
import type { Session } from './session.ts';

/** An open popup holds the session, so that the page is captured once, and hears when the page changes. */
export function servePopup(session: Session): void {
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== 'popup') return;
    const open = new AbortController();
    port.onDisconnect.addListener(() => {
      open.abort();
      if (session.showsWholePage) session.update({ scope: 'page' }).catch(() => undefined);
    });
    session.hold(open.signal, {
      onChange: (view) => port.postMessage(view.revision),
      onFailure: () => port.postMessage('failed'),
    });
    session.visit.addEventListener('abort', () => port.disconnect(), { signal: open.signal });
  });
}
