import type { ComponentChildren } from 'preact';
import type { Preview } from '../../content/page-calls.ts';
import type { Notice } from '../../platform/notice.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';

export interface PopupTab {
  id: number;
  windowId: number;
  /** Empty where the browser hides it. */
  url: string;
  incognito: boolean;
}

/** What each feature's part of the popup is given. */
export interface PopupProps {
  tab: PopupTab;
  /** Undefined while the page is being read, and if it cannot be. It follows every change to the session. */
  preview: Preview | undefined;
  update(change: Partial<Recipe>): void;
  /** Shows a notice above the buttons, or clears it. */
  report(notice: Notice | undefined): void;
  /** Starts `work` at once, inside the click, and shows what it throws. */
  attempt(work: () => Promise<unknown>): void;
  /** Shows a component in place of the popup's body, under a Back button. It is given these props afresh. */
  openPanel(title: string, Panel: (props: PopupProps) => ComponentChildren): void;
  closePanel(): void;
}
