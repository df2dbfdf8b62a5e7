import parseRobots from 'robots-parser';
import { isOnWeb } from '../library/node/address.ts';
import { HttpError, type Network } from '../library/node/network.ts';
import { WinnowError } from '../page/problem.ts';
import type { Hosts } from './hosts.ts';
import { readSiteFile } from './site-file.ts';

type Rules = ReturnType<typeof parseRobots>;

const AGENT = 'Winnow';
/** The standard asks that at least this much be read. */
const MAX_CHARS = 512_000;

/** Each site's robots.txt, read once. */
export class Robots {
  private readonly rules = new Map<string, Promise<Rules>>();
  private readonly network: Network;
  private readonly hosts: Hosts;

  constructor(network: Network, hosts: Hosts) {
    this.network = network;
    this.hosts = hosts;
  }

  async allows(url: URL): Promise<boolean> {
    return !isOnWeb(url) || (await this.rulesFor(url)).isAllowed(url.href, AGENT) !== false;
  }

  async sitemapsFor(url: URL): Promise<string[]> {
    return (await this.rulesFor(url)).getSitemaps();
  }

  private rulesFor(url: URL): Promise<Rules> {
    const rules = this.rules.get(url.origin) ?? this.read(new URL('/robots.txt', url));
    this.rules.set(url.origin, rules);
    return rules;
  }

  private async read(url: URL): Promise<Rules> {
    const text = await readSiteFile(url, this.network).catch((error) => {
      if (!(error instanceof HttpError)) throw error;
      throw new WinnowError(
        'robots-unreadable',
        `The site's robots.txt cannot be read, which forbids a crawl. ${error.message}`,
      );
    });
    const rules = parseRobots(url.href, text?.slice(0, MAX_CHARS) ?? '');
    const delaySeconds = rules.getCrawlDelay(AGENT) ?? 0;
    if (delaySeconds > 0) this.hosts.spaceOut(url, 1000 * delaySeconds);
    return rules;
  }
}
