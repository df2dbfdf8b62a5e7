import { adoptStyles, createElement } from '../../content/overlay.ts';
import { t } from '../../platform/i18n.ts';
import theme from '../../ui/theme.css?inline';
import { MAX_COMMENT_CHARS } from './calls.ts';
import css from './comment-box.css?inline';

interface Options {
  text: string;
  takesFocus: boolean;
  onInput(text: string): void;
  /** Enter or Escape. */
  onDone(): void;
  /** The page forbids the frame. */
  onFailure(): void;
  signal: AbortSignal;
}

/**
 * A field for a comment, in a frame of its own. Keys that are pressed in a shadow root pass through the page's window,
 * where its scripts could read them. Those in a frame do not, and a page cannot reach a frame in a closed root.
 */
export function createCommentBox({ text, takesFocus, onInput, onDone, onFailure, signal }: Options): HTMLIFrameElement {
  const frame = Object.assign(createElement('iframe'), { title: t('marksComment') });
  let typed = text;
  // A frame loads again whenever it is moved.
  frame.addEventListener('load', () => {
    const inner = frame.contentDocument;
    if (!inner?.body) return onFailure();
    const field = inner.createElement('textarea');
    Object.assign(field, {
      value: typed,
      placeholder: t('marksCommentHint'),
      ariaLabel: t('marksComment'),
      dir: 'auto',
    });
    field.addEventListener('input', () => {
      typed = field.value;
      field.ariaInvalid = String(typed.length > MAX_COMMENT_CHARS);
      onInput(typed);
    });
    field.addEventListener('keydown', (event) => {
      if (event.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey))) return;
      event.preventDefault();
      onDone();
    });
    adoptStyles(inner, theme + css, signal);
    inner.body.replaceChildren(field);
    if (takesFocus) field.focus();
  });
  return frame;
}
