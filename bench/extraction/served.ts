import { statSync } from 'node:fs';
import type { Sample } from './samples.ts';

/** A saved page is served with these, so that it runs no script and asks no host for anything. */
export const SAVED_PAGE_HEADERS = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'" };

/** Evenly spaced by size, from the smallest pages to the largest. */
export function spreadBySize(samples: Sample[], count: number): Sample[] {
  const sized = samples.map((sample) => ({ sample, size: statSync(sample.file).size })).sort((a, b) => a.size - b.size);
  return Array.from(
    { length: count },
    (_, index) => sized[Math.floor(((index + 0.5) * sized.length) / count)]?.sample ?? [],
  ).flat();
}
