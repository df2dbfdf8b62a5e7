import browser from 'webextension-polyfill';

export interface Access {
  permissions?: ('tabs' | 'cookies')[];
  /** Addresses whose hosts will be contacted. */
  urls?: string[];
  /** Every site, to read many tabs at once. */
  allSites?: boolean;
  /** Page content will leave the browser, for which Firefox asks its own consent. */
  sendsContent?: boolean;
}

/** Leaves the port out, which Firefox's patterns cannot hold. */
export function hostPattern(url: string): string {
  const { protocol, hostname } = new URL(url);
  return `${protocol}//${hostname}/*`;
}

function described({ permissions = [], urls = [], allSites, sendsContent }: Access): browser.Permissions.Permissions {
  const origins = allSites ? ['http://*/*', 'https://*/*'] : urls.map(hostPattern);
  const consent = import.meta.env.FIREFOX && sendsContent;
  return { permissions, origins, ...(consent && { data_collection: ['websiteContent', 'browsingActivity'] }) };
}

/** Call this first in a click, shortcut or menu handler: Firefox forgets the gesture at the first `await`. */
export function requestAccess(access: Access): Promise<boolean> {
  return browser.permissions.request(described(access));
}

export function hasAccess(access: Access): Promise<boolean> {
  return browser.permissions.contains(described(access));
}
