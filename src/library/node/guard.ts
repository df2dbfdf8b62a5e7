import { type LookupAddress, lookup } from 'node:dns';
import { Agent as PlainAgent } from 'node:http';
import { Agent as SecureAgent } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { WinnowError } from '../../page/problem.ts';
import type { AllowAddress } from './network.ts';

const agents = new WeakMap<AllowAddress, Record<string, PlainAgent>>();

const refusal = (host: string): WinnowError =>
  new WinnowError('private-address', `${host} is on this machine or a private network, so it is not read.`);

/** The socket connects to what this gives, so a name cannot answer one way for the check and another way for use. */
function checkedLookup(allow: AllowAddress): LookupFunction {
  return (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error || !found.every(({ address }) => allow(address))) return done(error ?? refusal(host), []);
      const [{ address, family }] = found as [LookupAddress];
      return options.all ? done(null, found) : done(null, address, family);
    });
}

/** An agent that connects only where `allow` lets it. It shares no open socket with unguarded requests. */
export function guardedAgent(url: URL, allow: AllowAddress): PlainAgent | undefined {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  // A number is connected to without a look-up.
  if (isIP(host) && !allow(host)) throw refusal(host);
  const options = { keepAlive: true, timeout: 5000, lookup: checkedLookup(allow) };
  const known = agents.get(allow) ?? { 'http:': new PlainAgent(options), 'https:': new SecureAgent(options) };
  agents.set(allow, known);
  return known[url.protocol];
}
