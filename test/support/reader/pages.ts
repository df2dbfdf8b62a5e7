import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Route } from '../server.ts';

const folder = join(import.meta.dirname, '../../fixtures/reader');
const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export const fixture = (name: string): string => readFileSync(join(folder, name), 'utf8');

/** Each file of fixtures/reader, with pages at their names less `.html`. */
export function fixtureRoutes(): Record<string, Route> {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [
      `/${name.replace(/\.html$/, '')}`,
      { body: fixture(name), headers: { 'content-type': types[extname(name)]! } },
    ]),
  );
}

const prose = (topic: string, count: number): string =>
  Array.from(
    { length: count },
    (_, index) =>
      `<p id="p${index + 1}0">Paragraph ${index + 1} about ${topic} goes on for long enough, with a clause or two, to be taken for the running text of a story.</p>`,
  ).join('');

export const story = (
  topic: string,
  paragraphs: number,
  extra = '',
): string => `<!doctype html><html lang="en"><title>${topic}</title>
<body style="margin: 20px 200px 200px"><nav><ul><li><a href="/home">Home</a><li><a href="/shop">Shop</a></ul></nav>
<main><article><h1>${topic}</h1>${prose(topic, paragraphs)}
<p>Our writers are paid by our readers, and we thank every one of them for keeping this paper alive.</p>
<div class="mt-4 aperture x9f3k"><p>The editor of ${topic} has a great deal more to say on this, and says it at length in her column.</p>
<p>She has written about ${topic} for many years, and nobody has yet found a way to make her stop.</p></div>
<p id="p990">The last word on ${topic} is that there is always more to learn, for anyone who cares to look.</p>${extra}</article></main>
<footer><ul class="sources"><li><a href="/source">Source on ${topic}</a><li><a href="/data">Data on ${topic}</a></ul>
<p><a href="/terms">Terms</a></p></footer>`;
