import type { Page } from '../../page/page.ts';
import { type Shortfall, WinnowError } from '../../page/problem.ts';

/** With less prose than this, a page that shows signs of a script's work is taken to be waiting for it. */
const MAX_SHELL_CHARS = 300;
/** With less than this, all that it has is its name and a word such as "Loading". */
const MAX_BARE_CHARS = 60;
const MOUNT_NAME =
  /^(?:_*(?:app|root|next|nuxt|gatsby|svelte|main|content|mount|react)|.*[-_](?:app|root|ui))(?:[-_]|$)/i;
const WAITING =
  /^(?:loading|please wait)\b.{0,30}$|(?:enable|requires?|without|turn on) javascript|javascript (?:is )?(?:required|enabled|disabled)/i;

const SHELL: Shortfall = {
  code: 'needs-browser',
  message: 'This page is drawn by its scripts, and has next to no text without them. Use --browser to run them.',
  missing: 'what its scripts draw',
};

function proseLength({ blocks }: Page): number {
  return blocks.reduce((sum, { text, linkChars }) => sum + Math.max(0, text.length - linkChars), 0);
}

const isWaiting = (text: string | null): boolean => WAITING.test(text?.trim() ?? '');

/** Whether a page says that it is loading or needs scripts, and little else. */
export const looksUnfinished = (page: Page): boolean =>
  proseLength(page) < MAX_SHELL_CHARS && page.blocks.some(({ text }) => isWaiting(text));

const hasScripts = (document: Document): boolean =>
  Array.from(document.querySelectorAll('script')).some((script) =>
    /^$|script|module/i.test(script.getAttribute('type') ?? ''),
  );

/** An empty element that is named as an app's place, or a notice for those who run no scripts. */
function awaitsScript(element: Element): boolean {
  const { localName, textContent } = element;
  if (localName === 'noscript') return isWaiting(textContent);
  const isPlace = localName === 'main' || localName.includes('-') || MOUNT_NAME.test(element.getAttribute('id') ?? '');
  return (
    isPlace && !element.shadowRoot && (textContent ?? '').trim().length < 20 && !element.querySelector('img, p, h1')
  );
}

/** What a page lacks because its scripts did not run. It throws if that is everything. `page` is absent if it is empty. */
export function shellShortfall(document: Document, page?: Page): Shortfall | undefined {
  const length = page ? proseLength(page) : 0;
  if (length >= MAX_SHELL_CHARS || !hasScripts(document)) return undefined;
  if (page && !looksUnfinished(page) && !Array.from(document.querySelectorAll('body *')).some(awaitsScript))
    return undefined;
  if (length < MAX_BARE_CHARS) throw new WinnowError(SHELL.code, SHELL.message);
  return SHELL;
}
