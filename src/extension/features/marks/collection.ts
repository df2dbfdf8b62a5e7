import { pageKey } from '../../../page/address.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { toProblem } from '../../platform/notice.ts';
import { pageAddress } from '../../platform/stand-in.ts';
import type { PageMark } from '../history/store/mark.ts';
import { marksWorker } from './calls.ts';

export interface Change {
  put?: PageMark[];
  remove?: string[];
}

/** What the history shows of a page's marks. */
export type Summarise = (marks: PageMark[]) => Promise<{ title: string; markdown: string }>;

/** The marks of one page. The store has the last word, since another tab may change them too. */
export class Collection {
  marks: PageMark[] = [];
  /** Then `marks` is all there is. */
  isPrivate = false;
  readonly #url = pageAddress();

  get isOnShow(): boolean {
    return pageKey(this.#url) === pageKey(pageAddress());
  }

  async load(): Promise<void> {
    this.#take(await marksWorker.load(this.#url), this.marks);
  }

  /** Gives the change that undoes this one. */
  async change({ put = [], remove = [] }: Change, summarise: Summarise): Promise<Change> {
    const touched = new Set([...put.map(({ id }) => id), ...remove]);
    const old = this.marks.filter(({ id }) => touched.has(id));
    const marks = [...this.marks.filter(({ id }) => !touched.has(id)), ...put];
    try {
      this.#take(await marksWorker.change({ url: this.#url, ...(await summarise(marks)), put, remove }), marks);
    } catch (error) {
      const { code, message } = toProblem(error);
      throw new WinnowError(code, `${t('marksNotSaved')} ${message}`.trim());
    }
    return { put: old, remove: [...touched].filter((id) => !old.some((mark) => mark.id === id)) };
  }

  #take(stored: PageMark[] | null, own: PageMark[]): void {
    this.isPrivate = !stored;
    this.marks = stored ?? own;
  }
}
