import { takeEscape } from '../../content/layers.ts';
import { adoptStyles, createElement, createOverlay, isOverlay } from '../../content/overlay.ts';
import { shadowRootOf } from '../../content/shadow-root.ts';
import pageCss from './styles/page.css?inline';

/** Pages take these for their own shortcuts, smooth scrolling and copy guards. The browser's defaults still run. */
const WITHHELD = [
  'keypress',
  'keyup',
  'wheel',
  'touchstart',
  'touchmove',
  'copy',
  'cut',
  'paste',
  'selectstart',
  'contextmenu',
];
/** Our own controls need these, so they stop on their way out. */
const CONTAINED = [
  'keydown',
  'click',
  'dblclick',
  'mousedown',
  'mouseup',
  'pointerdown',
  'pointerup',
  'input',
  'focusin',
];

function focusedIn(root: Document | ShadowRoot): HTMLElement | null {
  const element = root.activeElement as HTMLIFrameElement | null;
  const inner = element && (shadowRootOf(element) ?? element.contentDocument);
  return (inner && focusedIn(inner)) ?? element;
}

/** Gives the function that puts back the page's popovers, focus, selection and scroll position. */
function rememberPage(): () => void {
  const { scrollX, scrollY } = window;
  const focused = focusedIn(document);
  // A modal dialog dismisses them.
  const popovers = document.querySelectorAll<HTMLElement>(':popover-open');
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = getSelection() ?? {};
  // A closing dialog would hand the focus back itself, but in Chromium with the caret at the field's start.
  focused?.blur?.();
  return () => {
    for (const popover of popovers) if (popover.isConnected) popover.togglePopover(true);
    focused?.focus?.({ preventScroll: true });
    // A field keeps its own caret, which the document's selection would displace.
    if (anchorNode?.isConnected && focusNode?.isConnected && !focused?.matches('input, textarea')) {
      try {
        getSelection()?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      } catch {
        // The page has since shortened the selected text.
      }
    }
    scrollTo({ left: scrollX, top: scrollY, behavior: 'instant' });
  };
}

export interface Cover {
  root: ShadowRoot;
  dialog: HTMLDialogElement;
}

/**
 * A modal dialog over the whole page, in a closed shadow root, until `open` aborts. The page is inert beneath it, and
 * is then given back as it was.
 */
export function coverPage(css: string, open: AbortController, onKey: (event: KeyboardEvent) => void): Cover {
  const { signal } = open;
  const restore = rememberPage();
  const dialog = createElement('dialog');
  signal.addEventListener('abort', () => dialog.close());
  const root = createOverlay('reader', css, signal);
  adoptStyles(document, pageCss, signal);
  signal.addEventListener('abort', restore);
  dialog.style.zoom = String(1 / (document.documentElement.currentCSSZoom ?? 1));
  root.append(dialog);
  dialog.showModal();

  const early = { capture: true, signal };
  const stop = (event: Event): void => event.stopImmediatePropagation();
  for (const type of WITHHELD) window.addEventListener(type, stop, { ...early, passive: true });
  for (const type of CONTAINED) root.addEventListener(type, stop, { signal });
  const onKeyDown = (event: KeyboardEvent): void => {
    takeEscape(event);
    if (event.key !== 'Enter') stop(event);
    if (event.isTrusted && !event.isComposing) onKey(event);
  };
  window.addEventListener('keydown', onKeyDown, early);

  // A dialog that the page opens later, to ask for a subscription, would come out on top.
  const stayOnTop = ({ target }: Event): void => {
    if (!(target instanceof Element) || isOverlay(target) || !target.matches(':modal, :popover-open')) return;
    const scrolled = [...dialog.querySelectorAll('.pane')].map((pane) => ({ pane, top: pane.scrollTop }));
    dialog.close();
    dialog.showModal();
    for (const { pane, top } of scrolled) pane.scrollTo({ top, behavior: 'instant' });
  };
  window.addEventListener('toggle', stayOnTop, early);
  dialog.addEventListener('close', () => dialog.open || open.abort(), { signal });

  // A page that draws itself anew may take our element away.
  const watcher = new MutationObserver(() => dialog.isConnected || open.abort());
  for (const parent of [document, document.documentElement]) watcher.observe(parent, { childList: true });
  signal.addEventListener('abort', () => watcher.disconnect());
  return { root, dialog };
}
