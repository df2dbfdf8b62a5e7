const VERBS =
  '(?:log|sign)[-_ ]?(?:out|off)|delete|destroy|remove|trash|purge|unsubscribe|subscribe|revoke|deactivate|disable|cancel|vote|upvote|downvote|unwatch|unfollow|add[-_]?to[-_]?cart';
const ACTING_STEP = new RegExp(`(?:^|/)(?:${VERBS})(?:\\.(?:php|aspx?|do|jsp|cgi))?(?:/|$)`, 'i');
const ACTING_PARAMETER = new RegExp(`[?&=](?:${VERBS})|[?&][\\w-]*(?:nonce|csrf|token|sesskey)[\\w-]*=`, 'i');
const ACTING_LABEL = /^\s*(?:(?:log|sign)[- ]?(?:out|off)|delete|remove|unsubscribe)\s*$/i;

/** Whether asking for an address might change something: sign out, delete, vote. `link` is the element, if any. */
export function acts(address: string | URL, link?: Element): boolean {
  const { pathname, search } = typeof address === 'string' ? new URL(address) : address;
  if (ACTING_STEP.test(pathname) || ACTING_PARAMETER.test(search)) return true;
  return !!link && (link.hasAttribute('data-method') || ACTING_LABEL.test(link.textContent ?? ''));
}
