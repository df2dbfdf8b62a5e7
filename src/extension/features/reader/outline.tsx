import type { ComponentChildren, RefObject } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';
import type { Article } from './article/build.ts';
import { firstPassing, goTo } from './places.ts';

export interface Entry {
  target: HTMLElement;
  text: string;
  /** A post's first words. */
  opening?: string;
  depth: number;
}

const COMFORTABLE_ENTRIES = 80;
/** A longer thread is listed at even steps. */
const MAX_POSTS = 500;
const MAX_ENTRY_CHARS = 90;
/** A section is the current one once its heading is this near the top. */
const READING_LINE_PX = 140;

function label(element: Element): string {
  const copy = element.cloneNode(true) as Element;
  for (const extra of copy.querySelectorAll('.note-marker, .missing-image')) extra.remove();
  const text = copy.textContent?.trim() ?? '';
  return text.length > MAX_ENTRY_CHARS ? `${text.slice(0, MAX_ENTRY_CHARS)}…` : text;
}

/** The headings, and under them the names that a reference page defines. Detail goes first when the list is long. */
function sectionsOf(article: HTMLElement): Entry[] {
  let depth = -1;
  const selector = 'h2, h3, h4, .signature:not(.definition .signature, .signature + .signature)';
  const all = [...article.querySelectorAll<HTMLElement>(selector)].map((target): Entry => {
    if (target.localName === 'p') return { target, text: label(target).replace(/\(.*/s, '()'), depth: depth + 1 };
    depth = Number(target.localName[1]) - 2;
    return { target, text: label(target), depth };
  });
  const headings = all.filter(({ target }) => target.localName !== 'p');
  const lists = [all, headings, headings.filter((entry) => entry.depth < 2)];
  return lists.find((list) => list.length > 1 && list.length <= COMFORTABLE_ENTRIES) ?? headings;
}

/** The sections, or a thread's posts by their authors. One entry would be no outline. */
export function outlineOf({ element }: Article): Entry[] {
  const all = [...element.querySelectorAll<HTMLElement>('.post')];
  const stride = Math.ceil(all.length / MAX_POSTS);
  const posts = all
    .filter((_, index) => index % stride === 0)
    .map((target) => {
      const author = target.querySelector('.author');
      const opening = target.querySelector('p:not(.post-byline *, blockquote *, .pictures)');
      return { target, text: author ? label(author) : '', opening: opening ? label(opening) : '', depth: 0 };
    });
  const listed = (posts.length > 1 ? posts : sectionsOf(element)).filter(({ text }) => text);
  return listed.length > 1 ? listed : [];
}

interface OutlineProps {
  entries: Entry[];
  language: string;
  scroller: RefObject<HTMLElement | null>;
  onJump(): void;
}

export function Outline({ entries, language, scroller, onJump }: OutlineProps): ComponentChildren {
  const [current, setCurrent] = useState(-1);
  const nav = useRef<HTMLElement>(null);
  /** The last sections cannot reach the top, so the one jumped to stays current until the user scrolls. */
  const jumpedTo = useRef<number>(undefined);
  useEffect(() => {
    const pane = scroller.current as HTMLElement;
    const follow = (): void => {
      if (jumpedTo.current === pane.scrollTop) return;
      const { top, bottom } = pane.getBoundingClientRect();
      const atEnd = pane.scrollTop > 2 && pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
      const line = atEnd ? bottom : top + READING_LINE_PX;
      setCurrent(firstPassing(entries, ({ target }) => target.getBoundingClientRect().top > line) - 1);
    };
    follow();
    pane.addEventListener('scroll', follow, { passive: true });
    return () => pane.removeEventListener('scroll', follow);
  }, [entries, scroller]);

  const items = useMemo(
    () =>
      entries.map(({ target, text, opening, depth }, index) => {
        const jump = (): void => {
          goTo(target);
          jumpedTo.current = scroller.current?.scrollTop;
          setCurrent(index);
          onJump();
        };
        return (
          <li key={target}>
            <button type="button" class={`depth-${Math.min(depth, 2)}`} onClick={jump}>
              <span>{text}</span>
              {opening && <small>{opening}</small>}
            </button>
          </li>
        );
      }),
    [entries, scroller, onJump],
  );
  // Set by hand, since a long page has hundreds of entries and scrolling changes two.
  useEffect(() => {
    const list = nav.current as HTMLElement;
    const button = list.querySelector('ol')?.children[current]?.firstElementChild as HTMLElement | undefined;
    if (!button) return;
    button.setAttribute('aria-current', 'location');
    const offset = button.offsetTop - list.scrollTop;
    if (offset < 40 || offset > list.clientHeight - 80) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    return () => button.removeAttribute('aria-current');
  }, [current, items]);

  return (
    <nav class="outline" aria-label={t('readerOutline')} ref={nav}>
      <ol lang={language}>{items}</ol>
    </nav>
  );
}
