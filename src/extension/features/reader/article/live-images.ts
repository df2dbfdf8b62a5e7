import type { LiveMap } from '../../../../capture/capture.ts';
import { selectAll } from '../../rules/match.ts';

const ADDRESS_ATTRIBUTE = /src|original|lazy|url/;
const MAX_ATTRIBUTE_CHARS = 20_000;

export type FindImage = (url: string, within: Element) => HTMLImageElement | undefined;

function addressesOf(image: HTMLImageElement): string[] {
  const sources = image.parentElement?.localName === 'picture' ? [...image.parentElement.children] : [image];
  return sources
    .flatMap(({ attributes }) => [...attributes])
    .filter(({ name, value }) => ADDRESS_ATTRIBUTE.test(name) && value.length < MAX_ATTRIBUTE_CHARS)
    .flatMap(({ name, value }) => (name.endsWith('set') ? value.split(/,?\s+|(?<=\d[wx]),/) : value))
    .map((address) => URL.parse(address, image.baseURI)?.href ?? '');
}

/** Finds the page's own element for an image that capture read, whichever of its addresses capture chose. */
export function liveImages(live: LiveMap): FindImage {
  let byAddress: Map<string, HTMLImageElement[]> | undefined;
  return (url, within) => {
    if (!byAddress) {
      byAddress = new Map();
      for (const image of selectAll(live, 'img') as HTMLImageElement[]) {
        for (const address of new Set(addressesOf(image))) {
          byAddress.get(address)?.push(image) ?? byAddress.set(address, [image]);
        }
      }
    }
    const images = byAddress.get(url) ?? [];
    if (images.length < 2) return images[0];
    const near = new Set(within.querySelectorAll?.('img'));
    return [...near].find((image) => addressesOf(image).includes(url)) ?? images[0];
  };
}
