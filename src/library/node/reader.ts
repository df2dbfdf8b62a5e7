import type { Leads } from '../../crawl/leads.ts';
import { mayGoOn } from '../../follow/hint.ts';
import type { Clip } from '../../page/clip.ts';
import type { ClipOptions } from '../../page/options.ts';
import { WinnowError } from '../../page/problem.ts';
import { clip } from '../clip.ts';
import { originOf } from '../clip-page.ts';
import { withoutPasswords } from './address.ts';
import { SheetCache } from './css/sheet-cache.ts';
import { type LoadOptions, loadInSession, type Source } from './load.ts';
import { type CheckRedirect, type Network, networkOf } from './network.ts';
import { markIfGoesOn, markPartial } from './partial.ts';
import { shellShortfall } from './shell.ts';
import { define } from './tree.ts';

export interface ReaderOptions extends LoadOptions {
  /** Renders pages in an installed browser, with their scripts. */
  browser?: boolean | undefined;
}

/** What a crawl adds to the opening of a page. */
export interface Following {
  checkRedirect: CheckRedirect;
  wanted: 'site' | 'next';
}

/** A page that has been loaded. */
export interface Opened {
  /** Where it was found, after any redirect, with no password. */
  url: string;
  /** Where it leads, if a crawl asked. */
  leads: Leads | undefined;
  clip(options: ClipOptions): Promise<Clip>;
}

/** Opens the pages of one run, with or without a browser. */
export interface Reader {
  open(source: Source, following?: Following): Promise<Opened>;
  close(): Promise<void>;
}

/** No script has run, so a page that needs its scripts says so. */
async function clipStatic(document: Document, options: ClipOptions, isAlone: boolean): Promise<Clip> {
  const result = await clip(document, options).catch((error) => {
    if (error instanceof WinnowError && error.code === 'empty-page') shellShortfall(document);
    throw error;
  });
  const sifted = originOf(result);
  markPartial(result, shellShortfall(document, sifted.page));
  if (isAlone && mayGoOn(sifted, document))
    await markIfGoesOn(result, (await import('../../follow/pager.ts')).findPager(document, sifted.page.metadata.url));
  return result;
}

function staticReader(options: LoadOptions, network: Network): Reader {
  const sheets = new SheetCache();
  return {
    async open(source, following) {
      const session = { network, sheets, checkRedirect: following?.checkRedirect };
      const { document, location } = await loadInSession(source, options, session);
      // Nobody else sees this document, so its lists need not be live.
      define(document, 'getElementsByTagName', document.querySelectorAll);
      const url = withoutPasswords(location?.href ?? '');
      const leads = following && (await import('../../crawl/leads.ts')).leadsOf(document, url, following.wanted);
      return { url, leads, clip: (wanted) => clipStatic(document, { ...wanted, url: undefined }, !following) };
    },
    close: async () => {},
  };
}

export async function openReader(options: ReaderOptions, network = networkOf(options)): Promise<Reader> {
  const plain = staticReader(options, network);
  if (!options.browser) return plain;
  if (network.allowAddress)
    throw new WinnowError('bad-option', 'A browser makes its own connections, so allowAddress cannot hold with it.');
  return (await import('./browser/browser-reader.ts')).browserReader(plain, options, network);
}

/** Loads and clips one page: a file, an http(s) address or a stream of bytes. */
export async function readPage(source: Source, options: ReaderOptions & ClipOptions = {}): Promise<Clip> {
  const reader = await openReader(options);
  try {
    return await (await reader.open(source)).clip(options);
  } finally {
    await reader.close();
  }
}
