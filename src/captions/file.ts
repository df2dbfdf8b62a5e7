import type { Capture, LiveMap } from '../capture/capture.ts';
import type { DomAccess } from '../capture/dom-access.ts';
import { MAX_TEXT_CHARS, tooLarge } from '../capture/limits.ts';
import type { Page } from '../page/page.ts';
import { type Shortfall, WinnowError } from '../page/problem.ts';
import { say, sayCount } from '../page/say.ts';
import { withPassages } from './attach.ts';
import { passagesOf } from './paragraphs.ts';
import { parseCaptions } from './parse.ts';

export function damagedCues(count: number): Shortfall[] {
  if (count <= 0) return [];
  return [
    { code: 'captions-damaged', message: say('captionsDamaged'), missing: sayCount('captionsDamagedMissing', count) },
  ];
}

function titleIn(url: string): string {
  const name = (url.split(/[?#]/)[0]?.split('/').at(-1) ?? '').replace(/\.(?:vtt|srt|txt)$/i, '');
  try {
    return decodeURIComponent(name) || say('captionsHeading');
  } catch {
    return name;
  }
}

/** A document that is itself a WebVTT or SRT file, as plain text. */
export async function readCaptionFile({ document, url }: DomAccess): Promise<Capture> {
  const { body } = document;
  const text = body.textContent ?? '';
  if (text.length > MAX_TEXT_CHARS) throw tooLarge(say('captionsTooLong', MAX_TEXT_CHARS));
  const { cues, damaged, language } = await parseCaptions(text);
  if (cues.length === 0) throw new WinnowError('no-captions', say('captionsFileEmpty'));
  const page: Page = {
    metadata: { title: titleIn(url), url, ...(language && { language }) },
    blocks: [],
    boxes: [{ parent: -1, tag: 'captions', names: '', start: 0, end: 0, elements: 0 }],
    declaredTypes: [],
    isSelection: false,
    shortfalls: damagedCues(damaged),
    problems: [],
  };
  const live: LiveMap = {
    textSpans: () => [],
    element: () => body,
    boxElement: () => body,
    scrollToUndrawn: () => false,
    roots: [],
  };
  const read = withPassages({ page, live }, passagesOf({ cues, chapters: [] }, 0), live, body);
  return { ...read, wasScrolled: false, hasFrames: false };
}
