import { say } from '../../page/say.ts';
import { oneLine } from '../clean-text.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import { isAdvert } from './media.ts';

const MAX_LABEL_CHARS = 300;

/** A PDF in the browser's viewer is closed to the page around it, so it becomes a link. Gives whether it is one. */
export function addEmbeddedPdf(draft: Draft, scope: Scope): boolean {
  const { element, tag, source } = scope;
  const address = element.getAttribute(tag === 'object' ? 'data' : 'src') ?? '';
  const isPdf =
    /^[^?#]*\.pdf(?:$|[?#])|^data:application\/pdf/i.test(address.slice(0, 2000)) ||
    element.getAttribute('type') === 'application/pdf' ||
    (element.getAttribute('loading') !== 'lazy' &&
      (element as HTMLIFrameElement).contentDocument?.contentType === 'application/pdf');
  if (!isPdf || !address || !isShown(scope) || isAdvert(scope)) return isPdf;
  const url = source.resolve(address);
  if (url) {
    const label = oneLine(element.getAttribute('title')?.slice(0, MAX_LABEL_CHARS)) || 'PDF';
    draft.endLine();
    draft.addBlock('image', label, [{ type: 'link', url, content: [label] }], scope);
  }
  draft.report('embedded-pdf', url ? say('pdfEmbedded', url) : say('pdfEmbeddedInline'), say('pdfEmbeddedMissing'));
  return true;
}
