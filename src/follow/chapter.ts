import { pageKey } from '../page/address.ts';
import { linksOf, namesOf } from './links.ts';
import { directionOf, namesOtherPiece } from './wording.ts';

/** Where a manual's "Next" leads. The next article of a blog or a paper is no chapter. */
export function findNextChapter(document: Document, address: string): string | undefined {
  const onward = linksOf(document, address).filter(
    ({ element, url }) => directionOf(element) === 'next' && pageKey(url.href) !== pageKey(address),
  );
  if (onward.some(({ element }) => namesOtherPiece(element) || /post/.test(namesOf(element, 3)))) return undefined;
  return (onward.find(({ element }) => element.hasAttribute('rel')) ?? onward[0])?.url.href.replace(/#.*/, '');
}
