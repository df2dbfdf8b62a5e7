/** Whether the document holds the picture. One that it lacks would be requested a moment later, so that is called off. */
function isAtHand(url: string, view: Window): boolean {
  const probe = view.document.createElementNS('http://www.w3.org/1999/xhtml', 'img') as HTMLImageElement;
  probe.src = url;
  const { naturalWidth } = probe;
  probe.removeAttribute('src');
  return naturalWidth > 0;
}

/**
 * Whether a background's picture was asked for and did not come, so that it puts nothing behind the text. With no
 * connection no picture comes, so a banner that is made to be covered by one counts only if its server refused.
 */
export function hasFailed(url: string, isBanner: boolean, view: Window): boolean {
  const timing = view.performance.getEntriesByName(url).at(-1) as PerformanceResourceTiming | undefined;
  if (!timing) return false;
  // Another site's answer has the status 0 too.
  return timing.responseStatus >= 400 || ((timing.responseStatus > 0 || !isBanner) && !isAtHand(url, view));
}
