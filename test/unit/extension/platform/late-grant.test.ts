import { expect, test, vi } from 'vitest';
import { awaitingGrant } from '../../../../src/extension/platform/late-grant.ts';

// The race cannot be brought about at will in a real browser, so its answers are scripted here.
const denial = new Error(
  'Cannot access contents of the page. Extension manifest must request permission to access the respective host.',
);
const samePage = async () => 'https://example.com/';

test('a script that overtook the grant is offered again', async () => {
  const inject = vi.fn().mockRejectedValueOnce(denial).mockResolvedValue(undefined);
  await awaitingGrant(inject, samePage);
  expect(inject).toHaveBeenCalledTimes(2);
});

test('a denial that lasts is passed on', async () => {
  await expect(awaitingGrant(() => Promise.reject(denial), samePage)).rejects.toBe(denial);
});

test.each([
  ['another failure', new Error('Frame with ID 0 is showing error page'), samePage],
  ['a tab without a grant', denial, async () => undefined],
  ['a tab that moves to another page', denial, vi.fn(samePage).mockResolvedValueOnce('https://example.com/first')],
])('%s gets no second try', async (_, error, address) => {
  const inject = vi.fn().mockRejectedValue(error);
  await expect(awaitingGrant(inject, address)).rejects.toBe(error);
  expect(inject).toHaveBeenCalledTimes(1);
});
