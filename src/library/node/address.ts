import { pathToFileURL } from 'node:url';

/** The second form is a password with a sign that should have been escaped, or an address without its scheme. */
const CREDENTIALS = /(?<=:\/\/)[^/?#]{0,2000}@|(?<=:\/\/|^)[^\s/:@[]{1,200}:(?![\s/\\]|\d+[/?#]).{1,2000}@/g;

/** Text with the user names and passwords taken out of its addresses. */
export const withoutPasswords = (text: string): string => text.replace(CREDENTIALS, '');

export function resolve(address: string | null | undefined, base?: URL): URL | undefined {
  return address && URL.canParse(address, base) ? new URL(address, base) : undefined;
}

export const isOnWeb = ({ protocol }: URL): boolean => protocol === 'http:' || protocol === 'https:';

/** `source` is a path or a `file:` URL. */
export const fileAddressOf = (source: string): URL =>
  /^file:\/\//i.test(source) ? new URL(source) : pathToFileURL(source);
