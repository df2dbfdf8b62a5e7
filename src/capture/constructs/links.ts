import type { Block, Inline } from '../../page/page.ts';
import * as Attribute from '../attributes.ts';
import type { Draft } from '../draft.ts';
import type { Reading } from '../reading.ts';
import { onLeave, type Scope } from '../scope.ts';
import * as Trait from '../traits.ts';
import * as Within from '../within.ts';
import { looksLikeMarker } from './footnotes.ts';

const PERMALINK_MARK =
  /^(?:[\s#¶§⚓∞\u200B]|🔗|\uFE0F)*$|^\s*(?:perma(?:nent )?)?link(?: to (?:this )?(?:heading|section))?\s*$/i;

/** Cross-references to figures, theorems and steps are short numbers too. */
const NOTE_NAME = /note|(?:^|[^a-z])(?:ft?n|cite|citation|bib)|#[\W_]*ref(?:erence)?[-_]?\d/i;

const PAGER_RELATION = /(?:^| )(?:next|prev|previous|up|start|contents|index)(?: |$)/i;
/** Manuals have these keys for the next page, the previous, the one above and the first. */
const PAGER_KEY = /^[npuh]$/i;

function declaresPager(link: Element): boolean {
  const relation = link.getAttribute('rel') ?? '';
  if (relation === 'alternate') return link.hasAttribute('hreflang');
  return PAGER_RELATION.test(relation) || PAGER_KEY.test(link.getAttribute('accesskey') ?? '');
}

function withoutLink(content: Inline[], url: string): Inline[] {
  return content.flatMap((item) => {
    if (typeof item === 'string' || !('content' in item)) return item;
    return item.type === 'link' && item.url === url
      ? item.content
      : { ...item, content: withoutLink(item.content, url) };
  });
}

/** A card is one link around several blocks. Its heading, or else its first text, carries the link. */
function linkOnce(card: Block[], url: string): void {
  const carrier = card.find((block) => block.kind === 'heading') ?? card.find((block) => block.text);
  for (const block of card) if (block !== carrier && block.text) block.content = withoutLink(block.content, url);
}

function lastLink(content: Inline[]): Extract<Inline, { type: 'link' }> | undefined {
  const last = content.at(-1);
  if (typeof last !== 'object' || !('content' in last)) return undefined;
  return last.type === 'link' ? last : lastLink(last.content);
}

/** `before` is the character that the link follows. */
function isMarker({ element, names, parent, style }: Scope, href: string, text: string, before: string): boolean {
  if (!looksLikeMarker(text)) return false;
  const raised = parent?.tag === 'sup' || parent?.parent?.tag === 'sup' || !!element.querySelector('sup');
  if (raised || style.verticalAlign === 'super' || /^[[*†‡]/.test(text)) return true;
  return NOTE_NAME.test(`${names} ${href}`) || (/[[,–]/.test(before) && /#.*ref/i.test(href));
}

function isPermalinkMark({ element, parent, within }: Scope, text: string, midSentence: boolean): boolean {
  if (!PERMALINK_MARK.test(text) || element.querySelector('img')) return false;
  const next = element.nextSibling;
  if (text && midSentence && next?.nodeType === 3 && (next as Text).data.trim()) return false;
  // "Link" is also a word, and may be a heading's only one. In small letters and alone, it is an icon's name.
  if (!/^link$/i.test(text)) return true;
  return within & Within.KIND
    ? parent?.element.textContent?.trim() !== text
    : text === 'link' && !midSentence && !element.querySelector('code');
}

function openMark(scope: Scope, draft: Draft, url: string): void {
  if (!draft.line.openUntilLeft(scope, 'link', url) || scope.within & Within.NAV || !scope.element.firstElementChild)
    return;
  const firstBlock = draft.blocks.length + (draft.line.start ? 1 : 0);
  onLeave(scope, () => {
    if (draft.blocks.length - firstBlock > 1) linkOnce(draft.blocks.slice(firstBlock), url);
  });
}

/** A link into this page is a footnote's marker, a permalink mark, a heading's link to itself, or a plain link. */
function openLinkWithinPage(scope: Scope, { draft, footnotes }: Reading, href: string, fragment: string): boolean {
  const { element, source } = scope;
  const text = (element.textContent ?? '').trim();
  const marker =
    fragment !== '' &&
    text.length < 12 &&
    isMarker(scope, href, text, draft.line.start ? draft.line.last.slice(-1) : '');
  if (!marker && isPermalinkMark(scope, text, !!draft.line.start)) return false;
  if (fragment === '') return true;
  if (
    !marker &&
    (scope.within & Within.HEADING || (element.firstElementChild && element.querySelector('h1, h2, h3, h4, h5, h6')))
  ) {
    scope.within &= ~Within.LINK;
    return true;
  }
  // A bare fragment stays on this page, whatever `<base>` says. A marker works even on a page with no address.
  const url = source.resolve(href.startsWith('#') ? source.urlWithoutFragment + href : href) ?? '';
  openMark(scope, draft, url);
  onLeave(scope, () => {
    const link = draft.line.start && lastLink(draft.line.content);
    if (link?.url === url) footnotes.noteLink(link, fragment, marker);
  });
  return true;
}

/** Opens a link. Gives false for a permalink mark, which is not part of the text. */
export function openLink(scope: Scope, reading: Reading): boolean {
  const { source, within } = scope;
  const href = scope.element.getAttribute('href') as string;
  scope.within = within | Within.LINK;
  if (scope.attributes & Attribute.RELATION && !(within & Within.NAV) && declaresPager(scope.element))
    scope.within |= Within.PAGER;
  const fragment = href.includes('#') ? source.fragmentOf(href) : undefined;
  if (fragment !== undefined) return openLinkWithinPage(scope, reading, href, fragment);
  const url = source.resolve(href);
  if (!url) return true;
  openMark(scope, reading.draft, url);
  if (!(within & Within.MENU) && !(scope.traits & Trait.BYLINE))
    reading.clues.noteProfileLink(scope, url, reading.draft);
  return true;
}
