import type { ClosedFrame } from '../../page/closed-frame.ts';
import { say } from '../../page/say.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import { isVisibleBox } from '../sight/concealment.ts';
import * as Within from '../within.ts';
import { isAdvert } from './media.ts';

const MIN_FRAME_AREA_PX = 120_000;
const WIDGET = /comment|related|social|share|newsletter|subscribe|captcha|consent|cookie|dialog|modal/i;

/** A frame that is large enough to hold content, and is no advert, widget or part of the site's furniture. */
function mayHoldContent(scope: Scope): boolean {
  const { element, source, within, names, parent, tag } = scope;
  if (
    !tag.endsWith('frame') ||
    isAdvert(scope) ||
    WIDGET.test(`${names} ${parent?.names} ${element.getAttribute('title')}`)
  )
    return false;
  if (within & Within.FURNITURE && !(within & Within.ARTICLE)) return false;
  const size = source.view && element.getBoundingClientRect();
  return size ? size.width * size.height >= MIN_FRAME_AREA_PX && isVisibleBox(scope) : tag === 'frame';
}

/** A frame from another site is closed to this page. Its content comes from the host, if that may read the site. */
export function addClosedFrame(draft: Draft, scope: Scope): void {
  const { source, node, element } = scope;
  const url = mayHoldContent(scope) ? source.resolve(element.getAttribute('src')) : undefined;
  if (!url) return;
  const page = source.findings.framePages.get(node);
  if (page) {
    draft.graft(page, node);
    draft.shortfalls.push(...page.shortfalls);
    return;
  }
  source.findings.closedFrames.set(node, url);
  const { host } = new URL(url);
  const message = host ? say('frameClosed', host) : say('frameFileClosed');
  const missing = host ? say('missingFrame', host) : say('missingFileFrame');
  const shortfall: ClosedFrame = { code: 'unreadable-frame', message, missing, url };
  if (!draft.shortfalls.some((known) => known.message === message)) draft.shortfalls.push(shortfall);
}
