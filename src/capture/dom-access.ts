import { parseUrl } from '../page/parse-url.ts';
import type { Problem } from '../page/problem.ts';
import type { Findings } from './findings.ts';
import type { Canvas } from './handlers/canvas.ts';
import { MAX_URL_CHARS } from './limits.ts';
import { CASCADE, type Cascade } from './sight/cascade.ts';
import type { Colour } from './sight/colour.ts';
import { inlineStyle } from './sight/inline-style.ts';
import type { Style } from './sight/style.ts';
import { IN_BROWSER, unshadow } from './unshadow.ts';

const LINK_SCHEME = /^(?:https?|ftp|mailto|tel):/;
/** Absolute or rooted, with nothing that a URL parser would change. */
const PLAIN_ADDRESS =
  /^(?:(?:https?:)?\/\/[a-z\d.-]+\/|\/(?!\/))[\w\-~/?#=&%+,:;@!$*()]*(?:\.[\w-][\w\-~/?#=&%+,:;@!$*()]*)*$/;
const CREDENTIALS = /^(\w+:\/\/)[^/?#]*@/;
const ORIGIN = /^https?:\/\/[^/@]+(?=\/)/;

/** All the documents of a page share one `Findings`. */
const cascadesOfPage = new WeakMap<Findings, Cascade[]>();

function baseOf(document: Document, url: string): string | undefined {
  const declared = document.querySelector('base[href]')?.getAttribute('href') ?? '';
  return (parseUrl(declared, parseUrl(url)?.href) ?? parseUrl(url))?.href;
}

function failedToLoad(link: HTMLLinkElement): boolean {
  try {
    return !link.disabled && !link.sheet?.cssRules.length;
  } catch {
    // A sheet refuses to list its rules if it came from another origin, or never came.
    return link.href.startsWith(`${link.ownerDocument.location.origin}/`);
  }
}

/** Chromium puts a viewer of its own in place of unstyled XML, and keeps the XML inside. */
function rootOf(document: Document): Element | null {
  const original =
    document.contentType === 'text/html' ? null : document.getElementById('webkit-xml-viewer-source-xml');
  return original?.firstElementChild ?? document.documentElement;
}

/** One document of the page, the top one or a frame's: its addresses and its styles. */
export class DomAccess {
  readonly node: Document;
  /** The same document, safe to read properties from. */
  readonly document: Document;
  readonly root: Element | null;
  readonly url: string;
  readonly baseUrl: string;
  /** Absent where nothing lays the document out. */
  readonly view: Window | undefined;
  /** What stands in for the view's styles, in a document that `winnow/node` made. */
  readonly cascade: Cascade | undefined;
  readonly isXml: boolean;
  /** The text colours met so far. */
  readonly colours = new Map<string, Colour | undefined>();
  /** Their fonts, as font.ts gives them. */
  readonly fonts = new Map<string, number>();
  readonly findings: Findings;
  /** The last canvas that was met. */
  canvas: Canvas | undefined = undefined;
  /** Where the last box of text that was measured begins. */
  lastTop = 0;
  /** How many parts have been met whose layout the browser may have skipped. */
  skippedParts = 0;
  private readonly base: string | undefined;
  private readonly origin: string | undefined;
  readonly urlWithoutFragment: string;
  private stylesMissing: boolean | undefined = undefined;

  /** `url` is the document's address, if not its own; a frame written by its parent has the parent's base. */
  constructor(node: Document, url: string | undefined, findings: Findings) {
    const document = unshadow(node);
    const { URL: ownUrl = 'about:' } = document;
    const root = rootOf(document);
    this.node = node;
    this.findings = findings;
    this.document = document;
    this.root = root;
    const address = url ?? (ownUrl.startsWith('about:') ? '' : ownUrl);
    this.url = address.replace(CREDENTIALS, '$1');
    this.isXml = root?.localName !== 'html';
    this.urlWithoutFragment = this.url.split('#', 1)[0] as string;
    this.view = (IN_BROWSER && 'elementFromPoint' in node && document.defaultView) || undefined;
    this.cascade = this.view ? undefined : (node as { [CASCADE]?: () => Cascade })[CASCADE]?.();
    if (this.cascade) cascadesOfPage.set(findings, [...(cascadesOfPage.get(findings) ?? []), this.cascade]);
    const base = this.view && address === ownUrl ? document.baseURI : baseOf(document, this.url);
    this.base = base?.replace(CREDENTIALS, '$1');
    this.baseUrl = this.base ?? this.url;
    this.origin = ORIGIN.exec(this.base ?? '')?.[0];
  }

  /** `element` is `node`, safe to read from. */
  styleOf(node: Element, element: Element): Style {
    return this.view ? this.view.getComputedStyle(node) : (this.cascade?.styleOf(node) ?? inlineStyle(element));
  }

  /** The style sheets that could not be applied, to this document or to the frames read so far. */
  styleProblems(): Problem[] {
    return cascadesOfPage.get(this.findings)?.flatMap(({ problems }) => problems) ?? [];
  }

  /** Whether the page is seen without the style sheets that it asks for, as a saved copy often is. */
  lacksStyles(): boolean {
    this.stylesMissing ??= this.view
      ? [...this.document.querySelectorAll<HTMLLinkElement>('link[rel="stylesheet"]')].some(failedToLoad)
      : !this.cascade?.isWhole;
    return this.stylesMissing;
  }

  /** Whether the page could answer to scrolling or pointing. */
  mayRunScripts(): boolean {
    return !!this.view && this.document.scripts.length > 0;
  }

  /** The absolute form of an address, if its scheme is one that any output may carry. */
  resolve(address: string | null | undefined): string | undefined {
    if (!address || address.length > MAX_URL_CHARS) return undefined;
    if (PLAIN_ADDRESS.test(address)) {
      if (address[0] !== '/') return address;
      const { origin } = this;
      if (origin) return (address[1] === '/' ? origin.slice(0, origin.indexOf('/')) : origin) + address;
    }
    if (address.startsWith('javascript:')) return undefined;
    const url = parseUrl(address, this.base)?.href;
    if (!url) return undefined;
    // A local page may point at its neighbours; a web page may not point into the reader's disk.
    const isLocal = this.url.startsWith('file:') || this.cascade?.isSaved;
    return LINK_SCHEME.test(url) || (isLocal && url.startsWith('file:')) ? url : undefined;
  }

  isOwnSite(url: string): boolean {
    return url.split('/', 3)[2] === this.url.split('/', 3)[2];
  }

  /** The id that a link points at, if it points into this document. */
  fragmentOf(href: string): string | undefined {
    const hash = href.indexOf('#');
    if (hash < 0 || (hash > 0 && !this.resolve(href)?.startsWith(`${this.urlWithoutFragment}#`))) return undefined;
    try {
      return decodeURIComponent(href.slice(hash + 1));
    } catch {
      return href.slice(hash + 1);
    }
  }
}
