import type { Capture } from '../capture/capture.ts';
import type { Scope } from '../capture/scope.ts';
import { plainText, visitInlines } from '../page/inline.ts';
import type { Shortfall } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { TRANSCRIPT } from './panel.ts';

const CONTROLS = 'button, summary, [role="button"], [role="tab"], [role="menuitem"], a[href^="#"], a:not([href])';
const MAX_LABEL_CHARS = 60;
const PANELS = '[class*="ranscript"], [id*="ranscript"]';
const TIMES = /\d:\d\d.{10,400}?\d:\d\d.{10,400}?\d:\d\d/s;

const isLabel = (text: string | null): boolean =>
  !!text && text.trim().length <= MAX_LABEL_CHARS && TRANSCRIPT.test(text);

export const lacking = (code: string, message: string): Shortfall => ({
  code,
  message,
  missing: say('captionsMissing'),
});

/** The page has a transcript, but not where it can be read: behind a button, or at another address. */
export function transcriptElsewhere({ page, live }: Capture): Shortfall | undefined {
  const controls = live.roots.flatMap((root) => Array.from(root.querySelectorAll(CONTROLS)));
  const labelsOf = (control: Element): (string | null)[] => [
    control.textContent,
    control.getAttribute('aria-label'),
    control.getAttribute('title'),
  ];
  const isHidden = (root: ParentNode): boolean =>
    Array.from(root.querySelectorAll(PANELS)).some(({ textContent }) => TIMES.test(textContent?.slice(0, 2000) ?? ''));
  if (controls.some((control) => labelsOf(control).some(isLabel)) || live.roots.some(isHidden))
    return lacking('transcript-closed', say('captionsPanelClosed'));
  let url: string | undefined;
  for (const block of page.blocks)
    visitInlines(block, (item) => {
      if (item.type === 'link' && isLabel(plainText(item.content))) url ??= item.url;
    });
  return url ? lacking('transcript-elsewhere', say('captionsElsewhere', url)) : undefined;
}

export function noTranscript({ tag, element, source }: Scope): Shortfall {
  if (tag === 'video' || tag === 'audio')
    return lacking('no-transcript', say(tag === 'video' ? 'captionsNoneVideo' : 'captionsNoneAudio'));
  const address = source.resolve(element.getAttribute('src') ?? element.getAttribute('data-src'));
  const site = address && new URL(address).hostname;
  return lacking('no-transcript', site ? say('captionsInFrame', site) : say('captionsNoneVideo'));
}
