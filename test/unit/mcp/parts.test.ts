import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inParts } from '../../../src/mcp/parts.ts';
import { estimateTokens } from '../../../src/text/tokens.ts';

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

test('parts fit, and together are the whole text', () => {
  const block = fc.oneof(
    fc.lorem({ maxCount: 40, mode: 'sentences' }),
    fc.constantFrom(
      '## Title',
      '[^1]: A note.',
      '[1]: https://a.test/',
      '- one\n- two',
      '> Said.',
      '漢😀'.repeat(300),
      'x'.repeat(2000),
    ),
  );
  const holds = fc.property(
    fc.array(block, { maxLength: 12 }),
    fc.integer({ min: 25, max: 400 }),
    (blocks, maxTokens) => {
      const markdown = `${blocks.join('\n\n')}\n`;
      const parts = inParts(markdown, maxTokens);
      expect(parts.join('')).toBe(markdown);
      for (const part of parts) expect([estimateTokens(part) <= maxTokens, part.isWellFormed()]).toEqual([true, true]);
    },
  );
  fc.assert(holds, { seed: 7, numRuns: 40 });
});

test.each([
  ['```js\n', lines(200, (at) => `  run(${at});`), '\n```'],
  ['| A | B |\n| --- | --- |\n', lines(200, (at) => `| ${at} | x |`), ''],
])('each part of a long block opens with %j', (opening, body, closing) => {
  const parts = inParts(`${opening}${body}${closing}\n`, 100).map((part) => part.trimEnd());
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.every((part) => part.startsWith(opening) && part.endsWith(closing))).toBe(true);
  expect(parts.map((part) => part.slice(opening.length, part.length - closing.length)).join('\n')).toBe(body);
});
