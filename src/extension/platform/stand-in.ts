// Firefox lets no script into its PDF viewer. So one of our own pages stands in for such a tab, and runs the scripts
// that would have run there: hidden in the background page, or in a tab of its own to show the reader view.

const STAND_IN = /^[\w-]+-extension:\/\/[^/]+\/src\/extension\/pages\/pdf\//;

export interface StandIn {
  /** The PDF's address. */
  url: string;
  /** The tab that a hidden one answers for. */
  tabId: number | undefined;
}

/** What the document at `address` stands in for, if it is a stand-in. */
export function standInAt(address = globalThis.location?.href ?? ''): StandIn | undefined {
  if (!STAND_IN.test(address)) return undefined;
  const given = new URL(address).searchParams;
  return { url: given.get('url') ?? '', tabId: given.has('tab') ? Number(given.get('tab')) : undefined };
}

/** Whether the session in this document reads a PDF, whose text has no nodes to paint, point at or select. */
export const readsPdf = (): boolean => document.contentType === 'application/pdf' || !!standInAt();

/** The address of what the session in this document reads. */
export const pageAddress = (): string => standInAt()?.url ?? location.href;

/** A port to a hidden stand-in is offered to all our pages, so its name says which one is meant. */
export function portName(name: string, tabId = standInAt()?.tabId): string {
  return tabId === undefined ? name : `${tabId}:${name}`;
}
