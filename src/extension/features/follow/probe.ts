/** How far a tab has come in drawing its page. */
export interface Probe {
  url: string;
  /** 0 where the browser does not tell. */
  status: number;
  isParsed: boolean;
  /** Characters on show, in all and in the main part. */
  chars: number;
  mainChars: number;
  hasScripts: boolean;
  isBusy: boolean;
  asksForPassword: boolean;
  hasSetTimers: boolean;
  /** A tab in the background gets no frames, so what a script would draw in one is not there. */
  waitsForFrame: boolean;
}

/** It is injected as source text, so it uses nothing from outside. */
export function probe(): Probe {
  const world = globalThis as { winnowProbes?: number };
  // A document numbers its timers and frames from 1, so a number past our own count shows that the page has asked too.
  const own = typeof world.winnowProbes === 'number' ? world.winnowProbes + 1 : 1;
  world.winnowProbes = own;
  const [timer, frame] = [window.setTimeout(() => undefined), window.requestAnimationFrame(() => undefined)];
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const main = document.querySelector<HTMLElement>('main, [role="main"]');
  // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden text must not count
  const charsIn = (element: HTMLElement | null): number => element?.innerText.trim().length ?? 0;
  const chars = charsIn(document.body);
  const isOnShow = (selector: string): boolean =>
    [...document.querySelectorAll(selector)].some((element) => element.checkVisibility());
  return {
    url: location.href,
    status: navigation?.responseStatus ?? 0,
    isParsed: document.readyState !== 'loading',
    chars,
    mainChars: main ? charsIn(main) : chars,
    hasScripts: document.scripts.length > 0,
    isBusy: isOnShow('[aria-busy="true"]'),
    asksForPassword: isOnShow('input[type="password"]'),
    hasSetTimers: timer > own,
    waitsForFrame: document.hidden && frame > own,
  };
}
