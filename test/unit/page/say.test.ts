import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { mergeMessages } from '../../../scripts/build/locales.ts';
import { say, sayCount, sayPostponed } from '../../../src/page/say.ts';

/** `say` as in a browser with these messages, which falls back to English key by key. A thread has none. */
async function speaking(translated?: ReturnType<typeof mergeMessages>) {
  const messages = { ...mergeMessages('en'), ...translated };
  const lookUp = (key: string, values: string[] = []) =>
    messages[key]?.message.replace(/\$(\d)/g, (_, place) => values[place - 1] ?? '') ?? '';
  vi.resetModules();
  vi.doMock('../../../src/page/message-source.ts', () => ({ lookUp: translated && lookUp }));
  return import('../../../src/page/say.ts');
}

afterEach(() => vi.unstubAllGlobals());

test('writes English numbers as Intl does, without starting it', () => {
  const format = new Intl.NumberFormat('en');
  vi.stubGlobal('Intl', undefined);
  fc.assert(
    fc.property(fc.maxSafeInteger(), (number) => say('number', number) === format.format(number)),
    { seed: 1 },
  );
  expect([1, 1240].map((count) => sayCount('words', count))).toEqual(['1 word', '1,240 words']);
});

test('picks among all the forms of a language, and writes its numbers and lists', async () => {
  const russian = await speaking(mergeMessages('ru'));
  const counted = [21, 3, 5000].map((count) => russian.sayCount('words', count));
  expect(counted).toEqual(['21 слово', '3 слова', '5\u00a0000 слов']);
  expect(russian.sayList(['a', 'b', 'c'], 'or')).toBe('a, b или c');
});

test.each([
  ['ru', 21, '21 words'],
  ['ja', 1, '1 word'],
])('a plural that %s lacks takes the English form for %i', async (tag, count, expected) => {
  expect((await speaking({ languageTag: { message: tag } })).sayCount('words', count)).toBe(expected);
});

test('isolates text that is set in a right-to-left sentence', async () => {
  expect((await speaking(mergeMessages('ar'))).say('quoted', 'C++')).toBe('«\u2068C++\u2069»');
});

test('what a thread says is worded on arrival', async () => {
  const thread = await speaking();
  expect(sayPostponed(thread.say('copied_page', thread.sayCount('words', 2000)))).toBe('Copied 2,000 words');
});
