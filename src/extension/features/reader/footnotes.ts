import { showOnTop } from '../../content/overlay.ts';
import { make } from './article/make.ts';
import { goTo } from './places.ts';

const GAP_PX = 8;
const LINGER_MS = 250;

/** Shows a note beside its marker: while the pointer or the focus is there, or after a click until the next. */
export class NotePreview {
  readonly #article: HTMLElement;
  #showing: { marker: HTMLElement; card: HTMLElement; pinned: boolean } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(article: HTMLElement) {
    this.#article = article;
    for (const type of ['pointerover', 'focusin']) article.addEventListener(type, (event) => this.#onEnter(event));
    article.addEventListener('pointerleave', () => this.#leave());
    article.addEventListener('click', (event) => this.#onClick(event.target as Element));
  }

  /** Whether there was one to close. */
  close(): boolean {
    const showing = this.#showing;
    if (showing?.card.matches(':focus-within')) showing.marker.focus({ preventScroll: true });
    clearTimeout(this.#timer);
    this.#showing = undefined;
    showing?.card.remove();
    return showing !== undefined;
  }

  #leave(): void {
    clearTimeout(this.#timer);
    if (this.#showing && !this.#showing.pinned) this.#timer = setTimeout(() => this.close(), LINGER_MS);
  }

  #onEnter({ target }: Event): void {
    const element = target as HTMLElement;
    if (this.#showing?.card.contains(element) || this.#showing?.marker === element) clearTimeout(this.#timer);
    else if (element.matches('.note-marker')) this.#open(element);
    else this.#leave();
  }

  #onClick(target: Element): void {
    if (target.matches('.note-back')) {
      const number = target.closest<HTMLElement>('li[data-note]')?.dataset.note;
      const marker = this.#article.querySelector<HTMLElement>(`.note-marker[data-note="${number}"]`);
      if (marker) goTo(marker, 'center');
      this.close();
    } else if (target.matches('.note-marker') && !(this.#showing?.pinned && this.#showing.marker === target)) {
      if (this.#showing?.marker !== target) this.#open(target as HTMLElement);
      if (this.#showing) this.#showing.pinned = true;
    } else if (!this.#showing?.card.contains(target)) {
      this.close();
    }
  }

  #open(marker: HTMLElement): void {
    const note = this.#article.querySelector(`li[data-note="${marker.dataset.note}"]`);
    if (!note || marker.closest('.note-card')) return;
    this.close();
    const card = make('span', 'note-card', ...[...note.childNodes].map((part) => part.cloneNode(true)));
    card.querySelector('.note-back')?.remove();
    card.role = 'note';
    // Next to its marker, so that Tab and screen readers reach it next.
    marker.parentElement?.after(card);
    showOnTop(card);
    const at = marker.getBoundingClientRect();
    const { width, height } = card.getBoundingClientRect();
    const fitsBelow = at.bottom + height + 2 * GAP_PX < innerHeight;
    card.style.left = `${Math.max(GAP_PX, Math.min(at.left - width / 2, innerWidth - width - 3 * GAP_PX))}px`;
    card.style.top = `${fitsBelow ? at.bottom + GAP_PX : Math.max(GAP_PX, at.top - height - GAP_PX)}px`;
    this.#showing = { marker, card, pinned: false };
  }
}
