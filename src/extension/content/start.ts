import { capture } from '../../capture/capture.ts';
import { WinnowError } from '../../page/problem.ts';
import { language, t } from '../platform/i18n.ts';
import { isLive } from '../platform/live.ts';
import { coreWorker } from '../platform/messaging/core.ts';
import { findHandler, type Handler, receive, runHandler } from '../platform/messaging/protocol.ts';
import { readsPdf } from '../platform/stand-in.ts';
import { type ContentModule, type Host, type ModuleName, type Modules, world } from './host.ts';
import { removeLeftovers } from './overlay.ts';
import { createPageCalls } from './page-calls.ts';
import { servePopup } from './popup-port.ts';
import { Progress } from './progress.ts';
import { Session } from './session.ts';
import { shadowRootOf } from './shadow-root.ts';
import { showToast } from './toast.ts';

const restartEvent = 'winnow-restart';

/** Browsers inject nothing into an extension's own page, so one that runs this script loads the others by itself. */
function inject(name: ModuleName): Promise<unknown> {
  if (!location.protocol.endsWith('-extension:')) return coreWorker.inject(name);
  return new Promise((onload, onerror) => {
    const src = `/src/extension/content/entries/${name}.js`;
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

/** Sets the tab up to answer calls. It runs nothing until one comes. A page that nobody sees gives its own `toast`. */
export function start(toast: Host['toast'] = showToast): Host | undefined {
  // A page can shadow a global's name with an element's id, but cannot make it a function.
  if (typeof world.winnowRegistry?.isLive === 'function' && world.winnowRegistry.isLive()) return;

  const modules: Partial<Modules> = {};
  const load: Host['load'] = async (name) => {
    if (!modules[name]) await inject(name);
    const module = modules[name];
    if (!module) throw new WinnowError('no-answer', t('noAnswer'));
    return module;
  };
  const host: Host = {
    session: new Session(load),
    load,
    toast,
    glance: async () => (readsPdf() ? (await load('pdf')).glance() : capture(document, { shadowRootOf })),
    withProgress: Progress.during,
  };
  world.winnowRegistry = {
    isLive,
    register(name, create) {
      // A module's interface may outlast an update, and then needs our toast's words.
      language();
      modules[name] ??= create(host);
    },
  };

  // After an update, Firefox leaves what the old script showed, and Chromium leaves it running too. The page can hear
  // the event, so it goes out only then.
  if (removeLeftovers()) window.dispatchEvent(new Event(restartEvent));
  window.addEventListener(restartEvent, () => isLive() || host.session.reset());

  const page = { calls: createPageCalls(host) };
  receive('tab', async (envelope) => {
    const module = envelope.feature === 'page' ? page : await load(envelope.feature as ModuleName);
    const handler = findHandler<Handler<unknown, unknown, undefined>>((module as ContentModule).calls, envelope);
    return runHandler(handler, envelope, undefined);
  });
  servePopup(host.session);
  return host;
}
