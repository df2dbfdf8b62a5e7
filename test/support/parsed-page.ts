import { clip } from '../../src/library/index.ts';
import { parseHtml } from '../../src/library/node/index.ts';

export const clipHtml = (html, options = {}, url = 'https://www.kilnworks.example/blog/post') =>
  clip(parseHtml(html, { url }), options);

export const prose = (topic) =>
  `<p>The ${topic} matters more than most people expect, because small errors add up over a long run. Check it every morning, write down what you find, and compare the figure with the one from the day before.</p>`;
