import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';

/** Parses an http or https address. The messages leave it out, since it may hold a token. */
export function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new WinnowError('bad-address', say('addressNotHttp'));
  }
  if (url.username || url.password) {
    throw new WinnowError('bad-address', say('addressHasPassword'));
  }
  return url;
}

/** This computer or a private network. */
export function isLocalHost(hostname: string): boolean {
  const privateAddress = /^(127\.\d+|10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
  return privateAddress.test(hostname) || /^([^.:]+|.+\.(local|localhost|lan|internal)|\[::1\])$/.test(hostname);
}

/** People leave out the scheme. It is then https, unless the host is local. */
export function parseTypedAddress(typed: string): URL {
  const text = typed.trim();
  if (text.includes('://')) return parseAddress(text);
  const plain = parseAddress(`http://${text}`);
  return isLocalHost(plain.hostname) ? plain : parseAddress(`https://${text}`);
}
