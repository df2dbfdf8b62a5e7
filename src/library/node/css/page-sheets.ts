import type { Container } from 'postcss';
import { resolve } from '../address.ts';
import { mediaHolds } from './conditions.ts';
import { importOf, importRulesOf, type OpenSheet, parseSheet, RuleList } from './sheet.ts';

/** Gives a sheet, or throws an error that says why not. */
export type ReadSheet = (url: URL) => Promise<Sheet>;

export interface Sheet {
  root: Container;
  /** Its address, after any redirect. */
  base: URL | undefined;
}

/** Sheets that import one another twice over would otherwise be applied without end. */
const MAX_SHEETS = 300;

/** The style sheets of one document: those in its markup, and those that have been loaded for it. */
export class PageSheets {
  /** By address: the sheet, or why it is not there. */
  private readonly linked = new Map<string, Sheet | string>();
  private readonly parsed = new Map<string, Container>();
  private readonly base: URL | undefined;

  /** `base` is what the addresses of sheets resolve against. */
  constructor(base: URL | undefined) {
    this.base = base;
  }

  /** Loads what `owners`, the page's `link` and `style` elements, link and import. */
  async load(owners: Element[], read: ReadSheet): Promise<void> {
    const loadImports = ({ root, base }: Sheet): Promise<unknown> =>
      Promise.all(
        importRulesOf(root)
          .map(importOf)
          .map((wanted) => wanted && mediaHolds(wanted.media) && loadLinked(resolve(wanted.address, base))),
      );
    const loadLinked = async (url: URL | undefined): Promise<void> => {
      if (!url || this.linked.has(url.href)) return;
      this.linked.set(url.href, `The page has more than ${MAX_SHEETS} style sheets.`);
      if (this.linked.size > MAX_SHEETS) return;
      try {
        const sheet = await read(url);
        this.linked.set(url.href, sheet);
        await loadImports(sheet);
      } catch (error) {
        this.linked.set(url.href, (error as Error).message);
      }
    };
    await Promise.all(
      this.inUse(owners).map((owner) =>
        owner.localName === 'style'
          ? loadImports(this.sheetIn(owner))
          : loadLinked(resolve(owner.getAttribute('href'), this.base)),
      ),
    );
  }

  /** The rules of `owners`. `onMissing` hears of each sheet that is not there. */
  rulesOf(owners: Element[], onMissing: (address: string, cause: string) => void): RuleList {
    const list = new RuleList();
    let opened = 0;
    const follow = (address: string, base: URL | undefined, importers: Sheet[]): OpenSheet | undefined => {
      const sheet =
        this.linked.get(resolve(address, base)?.href ?? '') ??
        'Only a page that is read from a file or an address has its sheets loaded.';
      if (typeof sheet === 'string') return void onMissing(address, sheet);
      if (++opened > MAX_SHEETS) return void onMissing(address, `The page has more than ${MAX_SHEETS} style sheets.`);
      return importers.includes(sheet) ? undefined : open(sheet, [...importers, sheet]);
    };
    const open = ({ root, base }: Sheet, importers: Sheet[]): OpenSheet => ({
      root,
      follow: (address) => follow(address, base, importers),
    });
    for (const owner of this.inUse(owners)) {
      const sheet =
        owner.localName === 'style'
          ? open(this.sheetIn(owner), [])
          : follow(owner.getAttribute('href') ?? '', this.base, []);
      if (sheet) list.add(sheet);
    }
    list.outermost.assignRanks();
    return list;
  }

  /** Components repeat one sheet in each of their shadow roots. */
  private sheetIn(style: Element): Sheet {
    const text = style.textContent ?? '';
    const root = this.parsed.get(text) ?? parseSheet(text);
    this.parsed.set(text, root);
    return { root, base: this.base };
  }

  /** Of sheets with titles, a browser uses only those with the first. */
  private inUse(owners: Element[]): Element[] {
    let chosen: string | undefined;
    return owners.filter((owner) => {
      const read = (name: string): string => owner.getAttribute(name)?.trim().toLowerCase() ?? '';
      if (owner.localName === 'link') {
        const kinds = read('rel').split(/\s+/);
        if (
          !kinds.includes('stylesheet') ||
          kinds.includes('alternate') ||
          owner.hasAttribute('disabled') ||
          !read('href')
        )
          return false;
      }
      if (!/^$|^text\/css\b/.test(read('type'))) return false;
      chosen ||= read('title');
      return (!read('title') || read('title') === chosen) && mediaHolds(read('media'));
    });
  }
}
