import pLimit, { type LimitFunction } from 'p-limit';
import { backoffMs, pause, retryAfterMs } from '../http/retry.ts';
import { HttpError } from '../library/node/network.ts';
import { WinnowError } from '../page/problem.ts';

const ATTEMPTS = 3;
const MAX_WAIT_MS = 120_000;
/** The statuses by which a server, or the proxy before it, says that it is busy. */
const BUSY = [429, 502, 503, 504];

interface Host {
  limit: LimitFunction;
  /** The time before which nothing is sent. */
  notBefore: number;
  /** The least time between two requests. */
  gapMs: number;
  /** Set once it has asked for a longer wait than a run can make. */
  refusal?: WinnowError;
}

export interface Manners {
  concurrency: number;
  signal: AbortSignal;
  onWait?: ((host: string, waitMs: number) => void) | undefined;
}

/** Keeps the requests to each host few, and as far apart as it asks. */
export class Hosts {
  private readonly hosts = new Map<string, Host>();
  private readonly manners: Manners;

  constructor(manners: Manners) {
    this.manners = manners;
  }

  inTurn<Answer>(url: URL, send: () => Promise<Answer>): Promise<Answer> {
    const host = this.hostOf(url);
    return host.limit(async () => {
      for (let attempt = 1; ; attempt++) {
        await this.waitFor(host);
        try {
          return await send();
        } catch (error) {
          if (!(error instanceof HttpError && BUSY.includes(error.status))) throw error;
          const asked = retryAfterMs(new Headers({ 'retry-after': error.retryAfter ?? '' }));
          if (asked !== undefined || attempt < ATTEMPTS) this.holdBack(url, asked ?? backoffMs(attempt));
          if (attempt === ATTEMPTS) throw error;
        }
      }
    });
  }

  /** For `Crawl-delay`. */
  spaceOut(url: URL, gapMs: number): void {
    this.hostOf(url).gapMs = gapMs;
    this.holdBack(url, gapMs);
  }

  /** One page's answer holds for the whole host. */
  private holdBack(url: URL, waitMs: number): void {
    const host = this.hostOf(url);
    if (waitMs > MAX_WAIT_MS) {
      const message = `${url.host} asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes, so it was asked for no more.`;
      host.refusal = new WinnowError('told-to-wait', message);
      return;
    }
    if (host.notBefore <= Date.now()) this.manners.onWait?.(url.host, waitMs);
    host.notBefore = Math.max(host.notBefore, Date.now() + waitMs);
  }

  private async waitFor(host: Host): Promise<void> {
    while (!host.refusal && host.notBefore > Date.now()) await pause(host.notBefore - Date.now(), this.manners.signal);
    if (host.refusal) throw host.refusal;
    host.notBefore = Date.now() + host.gapMs;
  }

  private hostOf({ host: name }: URL): Host {
    const host = this.hosts.get(name) ?? { limit: pLimit(this.manners.concurrency), notBefore: 0, gapMs: 0 };
    this.hosts.set(name, host);
    return host;
  }
}
