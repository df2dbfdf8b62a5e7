import { expect, test } from 'vitest';
import { inlineImages } from '../../../../src/destinations/note/images.ts';

test('cited images get their address in place, and code and other citations stay', () => {
  const code = '```\n![x][2]\n[2]: kept\n```\n\n`![x][2]` and [a][1] and grid[0][1]';
  const addresses = ['[1]: https://e.test/a', '[2]: https://e.test/m.png', '[3]: https://e.test/b'];
  expect(inlineImages(`${code}\n\n[a][1] [![Moon][2]][3]\n\n${addresses.join('\n')}\n`)).toBe(
    `${code}\n\n[a](https://e.test/a) [![Moon](https://e.test/m.png)](https://e.test/b)\n\n${addresses[0]}\n`,
  );
});
