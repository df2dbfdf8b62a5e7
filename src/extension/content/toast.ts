import { t } from '../platform/i18n.ts';
import type { Notice } from '../platform/notice.ts';
import floating from '../ui/floating.css?inline';
import theme from '../ui/theme.css?inline';
import { onEscape, stayAboveBars } from './layers.ts';
import { keepOnTop } from './on-top.ts';
import { createElement, createOverlay } from './overlay.ts';
import css from './toast.css?inline';

export interface Toast extends Omit<Notice, 'tone'> {
  /** A `progress` toast stays until it is closed or replaced, as does one with an action that is not optional. */
  tone: Notice['tone'] | 'progress';
  action?: { label: string; run(): void; optional?: boolean };
}

const shownMs = { success: 3500, info: 5000, warning: 9000, error: 12_000 };

let showing:
  | { toast: Toast; box: HTMLElement; open: AbortController; timer?: ReturnType<typeof setTimeout> }
  | undefined;

function part<Tag extends 'div' | 'p' | 'button'>(tag: Tag, className: string, text = ''): HTMLElementTagNameMap[Tag] {
  return Object.assign(createElement(tag), { className, textContent: text });
}

function close(): void {
  clearTimeout(showing?.timer);
  showing?.open.abort();
  showing = undefined;
}

/** A toast stays while it is pointed at, and waits in a hidden tab until it can be seen. */
function expire(): void {
  if (!showing) return;
  const { box, toast, open } = showing;
  const options = { once: true, signal: open.signal };
  const again = (): void => void (showing?.toast === toast && showToast(toast));
  if (document.hidden) document.addEventListener('visibilitychange', again, options);
  else if (box.matches(':hover')) box.addEventListener('pointerleave', again, options);
  else close();
}

function openBox(toast: Toast): NonNullable<typeof showing> {
  const open = new AbortController();
  const box = part('div', 'toast');
  const action = part('button', 'action');
  const dismiss = part('button', 'dismiss', '×');
  dismiss.ariaLabel = t('close');
  dismiss.onclick = close;
  action.onclick = () => {
    const run = showing?.toast.action?.run;
    close();
    run?.();
  };
  box.append(part('div', 'sign'), part('div', 'text'), action, dismiss);
  createOverlay('toast', theme + floating + css, open.signal).append(box);
  keepOnTop(box, open.signal);
  stayAboveBars(box, open.signal);
  return { toast, box, open };
}

/** The buttons stay in place from one toast to the next, so that Cancel can be hit while progress is counted. */
export function showToast(toast: Toast): () => void {
  if (!showing?.box.isConnected || showing.toast.tone !== toast.tone) close();
  showing ??= openBox(toast);
  showing.toast = toast;
  const { box } = showing;
  const [, text, action] = box.children as unknown as [HTMLElement, HTMLElement, HTMLElement];
  box.className = `floating toast ${toast.tone}`;
  box.role = toast.tone === 'error' ? 'alert' : 'status';
  text.replaceChildren(
    part('p', 'message', toast.message),
    ...(toast.details ?? []).map((line) => part('p', 'detail', line)),
  );
  action.textContent = toast.action?.label ?? '';
  action.hidden = !toast.action;
  // A plain confirmation goes by itself, and is not what the user means to close.
  if (toast.tone === 'warning' || toast.tone === 'error') onEscape('toast', close, showing.open.signal);
  clearTimeout(showing.timer);
  if (toast.tone !== 'progress' && (!toast.action || toast.action.optional))
    showing.timer = setTimeout(expire, shownMs[toast.tone]);
  return () => {
    if (showing?.toast === toast) close();
  };
}
