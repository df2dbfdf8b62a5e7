import { prose } from './parsed-page.ts';

/** A page with a title, prose about it, and whatever else it should hold. */
export const sitePage = (title: string, more = '', head = '') =>
  `<!doctype html><title>${title}</title>${head}<main><h1>${title}</h1>${prose(title)}${more}</main>`;

export const listOf = (...addresses: string[]) =>
  `<ul>${addresses.map((address) => `<li><a href="${address}">Read the part at ${address}</a></li>`).join('')}</ul>`;

export const typed = (type: string, body: string | Uint8Array) => ({ headers: { 'content-type': type }, body });

export const redirect = (location: string) => ({ status: 302, headers: { location }, body: '' });

/** An article in several pages, each with a footnote numbered 1. */
export function pagedArticle(path: string, topics: string[]): Record<string, string> {
  const addresses = topics.map((_, at) => (at === 0 ? path : `${path}/page/${at + 1}`));
  const pager = addresses.map((address, at) => `<a href="${address}">${at + 1}</a>`).join(' ');
  const pages = topics.map(
    (topic) => `<!doctype html><title>Firing</title><article><h1>Firing</h1>${prose(topic)}
      <p>There is one more thing to say of the ${topic}, and it is best said in a note.<sup><a href="#fn1" role="doc-noteref">1</a></sup></p>
      <section class="footnotes"><ol><li id="fn1"><p>A note on the ${topic}.</p></li></ol></section></article>
      <nav class="pagination">${pager}</nav><a rel="next" href="/other">Next article</a>`,
  );
  return Object.fromEntries(addresses.map((address, at) => [address, pages[at]]));
}
