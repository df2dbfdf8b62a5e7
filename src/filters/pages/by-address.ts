import { say, sayList } from '../../page/say.ts';
import { decide, type PageFilter } from './page-filter.ts';

const FILE_TYPES = new Map([
  ['image', ['png', 'jpg', 'jpeg', 'webp', 'gif']],
  ['text', ['txt', 'md']],
]);

const addressOf = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);

/** Keeps a page whose URL's path ends in one of the extensions. Case and a leading dot do not matter. */
export function byExtension(extensions: string | string[]): PageFilter {
  const endings = [extensions].flat().map(
    (extension) =>
      `.${extension
        .trim()
        .replace(/^\*?\./, '')
        .toLowerCase()}`,
  );
  return ({ metadata }, context) => {
    const path = (addressOf(metadata.url)?.pathname ?? metadata.url).toLowerCase();
    const found = endings.find((ending) => path.endsWith(ending));
    if (found) return decide(true, say('reasonIsType', found), context);
    return decide(false, say('reasonIsNotType', sayList(endings, 'or')), context);
  };
}

/** Keeps a page by the kind of file that its URL names: `pdf`, `docx`, `image`, `text`, or any other extension. */
export function byFileType(types: string | string[]): PageFilter {
  return byExtension([types].flat().flatMap((type) => FILE_TYPES.get(type.trim().toLowerCase()) ?? type));
}

/** Keeps a page on one of the hosts or their subdomains. */
export function bySite(sites: string | string[]): PageFilter {
  const hosts = [sites]
    .flat()
    .map((site) => addressOf(site.includes('://') ? site : `https://${site}`)?.hostname ?? site);
  return ({ metadata }, context) => {
    const host = addressOf(metadata.url)?.hostname ?? '';
    const found = hosts.find((wanted) => `.${host}`.endsWith(`.${wanted}`));
    return decide(
      found !== undefined,
      found ? say('reasonIsOnSite', found) : say('reasonIsNotOnSite', sayList(hosts, 'or')),
      context,
    );
  };
}
