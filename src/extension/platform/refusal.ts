export type Refusal =
  | 'browser-page'
  | 'extension-store'
  | 'pdf'
  | 'file-access'
  | 'error-page'
  | 'protected-page'
  | 'no-access'
  | 'sleeping-tab';

const stores =
  /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore|microsoftedge\.microsoft\.com\/addons|addons\.mozilla\.org)(\/|$)/;

/** Firefox gives its viewer's tabs an icon that no site can use. */
export function hasViewerIcon({ favIconUrl = '' }: { favIconUrl?: string }): boolean {
  return /^chrome:.*\/pdf\./.test(favIconUrl);
}

/** Why a browser refused to run a script in a tab. It hides the address of a tab that we have no access to. */
export function causeOfRefusal(
  tab: { url?: string; title?: string; favIconUrl?: string; discarded?: boolean },
  error: string,
): Refusal {
  const url = tab.url ?? '';
  if (tab.discarded) return 'sleeping-tab';
  if (stores.test(url) || /gallery cannot be scripted/.test(error)) return 'extension-store';
  if (hasViewerIcon(tab)) return 'pdf';
  if (/^[^?#]*\.pdf($|[?#])/i.test(url) || /\.pdf$/i.test(tab.title ?? '')) return 'pdf';
  if (url.startsWith('file:') || /"file:/.test(error)) return 'file-access';
  if (/error page/.test(error)) return 'error-page';
  if (/^(?!https?:)[\w-]+:/.test(url) || /(chrome|edge)(-extension)?:\/\/|"about:/.test(error)) return 'browser-page';
  return url ? 'protected-page' : 'no-access';
}
