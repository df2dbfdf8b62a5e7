import type { LiveMap } from '../../capture/capture.ts';
import type { BlockId, Page } from '../../page/page.ts';

const keysByPage = new WeakMap<Page, string[]>();

/** Names each block by what it holds and which repeat of that it is, since ids shift when a page changes. */
function blockKeys(page: Page): string[] {
  const known = keysByPage.get(page);
  if (known) return known;
  const seen = new Map<string, number>();
  const keys = page.blocks.map(({ kind, text, content }) => {
    const name = `${kind} ${text || JSON.stringify(content)}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${seen.get(name)} ${name}`;
  });
  keysByPage.set(page, keys);
  return keys;
}

/** A key less its numbers and their plurals, which a page updates in place: "posted 2 minutes ago". */
const withoutNumbers = (key: string): string => key.replace(/\d[\d.,:]*( ?\p{L}*?)s?(?!\p{L})/gu, '$1');

/** The blocks that the user kept or dropped by hand. They outlast a new reading of the page. */
export class Corrections {
  readonly #choices = new Map<string, boolean>();
  readonly #keysByElement = new WeakMap<Element, string>();

  set(page: Page, ids: Iterable<BlockId>, keep: boolean | undefined): void {
    const keys = blockKeys(page);
    for (const id of ids) {
      const key = keys[id];
      if (key === undefined) continue;
      if (keep === undefined) this.#choices.delete(key);
      else this.#choices.set(key, keep);
    }
  }

  /** With `live`, a choice also follows an element in which only numbers have changed. */
  on(page: Page, live?: LiveMap): Map<BlockId, boolean> {
    const found = new Map<BlockId, boolean>();
    if (this.#choices.size === 0) return found;
    const keys = blockKeys(page);
    if (live) this.#follow(keys, live);
    for (const [id, key] of keys.entries()) {
      const keep = this.#choices.get(key);
      if (keep === undefined) continue;
      found.set(id, keep);
      if (live) this.#keysByElement.set(live.element(id), key);
    }
    return found;
  }

  #follow(keys: string[], live: LiveMap): void {
    const present = new Set(keys);
    for (const [id, key] of keys.entries()) {
      const old = this.#keysByElement.get(live.element(id)) ?? key;
      const keep = this.#choices.get(old);
      if (keep === undefined || present.has(old) || withoutNumbers(old) !== withoutNumbers(key)) continue;
      this.#choices.delete(old);
      this.#choices.set(key, keep);
    }
  }
}
