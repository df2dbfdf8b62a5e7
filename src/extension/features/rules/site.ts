/**
 * A site as people type or paste it, as `host`, `*.host` or `host/path`. The scheme, `www.`, the query and a
 * closing slash are dropped. Gives an empty string for what is no address.
 */
export function normaliseSite(typed: string): string {
  const [, wildcard = '', rest = ''] = /^(?:https?:\/\/)?(\*\.)?(.*)$/is.exec(typed.trim()) ?? [];
  const url = /\s|^\/|^[^/]*@|^\w+:\//.test(rest) ? null : URL.parse(`http://${rest}`);
  if (!url || !/^(?:[\w-]+(?:\.[\w-]+)*|\[.+\])$/.test(url.hostname)) return '';
  return wildcard + url.host.replace(/^(?:www\.)+|:443$/g, '') + url.pathname.replace(/(?:\/\**)+$/, '');
}

/** The site that a page belongs to. Local files and the like have none. */
export function siteOf(url: string): string {
  const parsed = URL.parse(url);
  return parsed && /^https?:$/.test(parsed.protocol) ? normaliseSite(parsed.host) : '';
}

/** How closely `site` fits a page, or 0 if it does not. A longer path wins, then the exact host. */
export function closeness(site: string, url: string): number {
  const pageHost = siteOf(url);
  const [, wildcard, host = '', path = ''] = /^(\*\.)?([^/]*)(.*)$/s.exec(site) ?? [];
  const fits = pageHost === host || (wildcard && pageHost.endsWith(`.${host}`));
  if (!pageHost || !fits || !`${new URL(url).pathname}/`.startsWith(`${path}/`)) return 0;
  return path.length * 1000 + host.length * 2 + (wildcard ? 0 : 1);
}
