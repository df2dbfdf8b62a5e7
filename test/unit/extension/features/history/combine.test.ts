import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combiner } from '../../../../../src/extension/features/history/combine.ts';
import { estimateTokens } from '../../../../../src/text/tokens.ts';
import { clipping, ROWS } from '../../../../support/history/clippings.ts';

const head = (title: string) => `# ${title}\n\nSource: <https://example.org/a>\n\n`;
const rows = Array.from({ length: 40 }, (_, row) => `| port${row} | ${row} |`).join('\n');
const RICH = `## Part\n\nSome $x^2$ and ==marked== text.\n\n1. One\n   - inner\n2. Two\n\n\`\`\`js\na[0][1];\n\nb();\n\`\`\`\n\n| Port | Depth |\n| --- | --- |\n${rows}\n\n> Quoted.`;

test('without a budget, each clip stands as it was under its title and address', async () => {
  const { markdown, problems } = await combiner([clipping('A', RICH), clipping('B', 'Short.', { problems: [ROWS] })])(
    '',
    undefined,
  );
  expect(markdown).toBe(`${head('A')}${RICH}\n\n---\n\n${head('B')}Short.\n`);
  expect(problems).toMatchObject([{ missing: '40 of 500 rows in “B”' }]);
});

test('footnotes and citations of different clips stay apart, and code is left alone', async () => {
  const text = (note: number, link: number, own: string) =>
    `See[^${note}] [1][${link}] \`x[^1][0][1]\` \\[^1\\].\n\n[^${note}]: Note ${own}.\n\n[${link}]: https://${own}.example/`;
  const { markdown } = await combiner([clipping('A', text(1, 1, 'a')), clipping('B', text(1, 1, 'b'))])('', undefined);
  expect(markdown).toBe(`${head('A')}${text(1, 2, 'a')}\n\n---\n\n${head('B')}${text(3, 4, 'b')}\n`);
});

test('a matching row comes with its header, and a clip without a match is left out', async () => {
  const { markdown, included } = await combiner([clipping('A', RICH), clipping('B', 'Short.')])('"port17"', undefined);
  expect(markdown).toBe(`${head('A')}## Part\n\n| Port | Depth |\n| --- | --- |\n| port17 | 17 |\n`);
  expect(included).toBe(1);
});

test('any budget is kept, and what it cuts is reported', async () => {
  const combine = combiner([clipping('A', RICH), clipping('B', RICH)]);
  const whole = (await combine('', undefined)).markdown;
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 60, max: 1200 }), async (budget) => {
      const { markdown, problems } = await combine('', budget);
      expect(estimateTokens(markdown)).toBeLessThanOrEqual(budget);
      expect(problems.some(({ missing }) => missing)).toBe(markdown !== whole);
    }),
    { seed: 19, numRuns: 40 },
  );
});
