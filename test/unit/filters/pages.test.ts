import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byExtension, byFileType } from '../../../src/filters/pages/by-address.ts';
import { byDate } from '../../../src/filters/pages/by-date.ts';
import { byKeywords } from '../../../src/filters/pages/by-keywords.ts';
import { and, chain, not, or } from '../../../src/filters/pages/combine.ts';
import { readPeriod } from '../../../src/filters/pages/dates.ts';
import { parsePageFilter } from '../../../src/filters/pages/field.ts';
import { FilterSyntaxError } from '../../../src/filters/pages/field-tokens.ts';
import { judgePage } from '../../../src/filters/pages/page-filter.ts';

const page = (title, text, url, published?) => ({ text, metadata: { title, url, published } });
const PAGES = [
  page('new', 'Python gains better type\nhints.', 'https://blog.example.com/new', '2025-03-01T23:30:00-08:00'),
  page('old', 'Python 2 is retired.', 'https://example.com/old.html', '2020-01-01'),
  page('paper', 'Python, formally.', 'https://example.org/Paper.PDF?download=1#top', '2025-01-01'),
  page('undated', 'Rust and std::vector.', 'https://example.org/notes.md'),
];
const now = new Date(2025, 2, 31);
const embed = async (texts) => texts.map((text) => (/rust|systems/i.test(text) ? [1, 0] : [0, 1]));

async function keptBy(field) {
  const filter = parsePageFilter(field, { now, embed });
  const verdicts = await Promise.all(PAGES.map((each) => judgePage(each, filter)));
  return PAGES.filter((_, index) => verdicts[index].keep)
    .map((each) => each.metadata.title)
    .join(' ');
}

describe('filters', () => {
  test('dates are inclusive, and a page without one is dropped', () => {
    expect(PAGES.map(byDate({ start: '2025-01-01', end: '2025-03-01' }) as any)).toEqual([true, false, true, false]);
    const [start, end] = [new Date('2025-01-01'), new Date('2025-03-01')];
    expect(PAGES.map(byDate({ start, end }) as any)).toEqual([true, false, true, false]);
    expect(() => byDate({ start: new Date('soon') })).toThrow(expect.objectContaining({ code: 'bad-date' }));
    expect(PAGES.map(byDate() as any)).toEqual([true, true, true, false]);
    expect(() => byDate({ start: '2025', end: '2024' })).toThrow('after its end');
  });

  test('types and extensions read the path alone', () => {
    expect(PAGES.map(byFileType(['pdf', 'text']) as any)).toEqual([false, false, true, true]);
    expect(PAGES.map(byExtension(['.HTML', 'org']) as any)).toEqual([false, true, false, false]);
  });

  test('combinations stay synchronous until a filter is not, and stop early', async () => {
    const never = () => expect.unreachable();
    expect(or(byKeywords('PYTH'), never)(PAGES[0])).toBe(true);
    expect(
      await and(
        not(async () => true),
        never,
      )(PAGES[0]),
    ).toBe(false);
  });

  test('a chain grows and nests', () => {
    const either = chain('or');
    const outer = chain().add(either);
    expect(outer(PAGES[0])).toBe(true);
    either.add(byKeywords('rust'));
    expect(outer(PAGES[0])).toBe(false);
    either.add(byKeywords('python'));
    expect(outer(PAGES[0])).toBe(true);
  });
});

describe('dates as typed', () => {
  test.each([
    '2025-01-31',
    '2025/1/31',
    '20250131',
    '31.01.2025',
    '1/31/2025',
    'Jan 31, 2025',
    '31st of January 2025',
    '31-Jan-2025',
    '2025年1月31日',
    '２０２５－０１－３１',
    '2025–01–31',
    '2 months ago',
    '59d',
  ])('%s', (typed) => expect(readPeriod(typed, now)).toEqual({ first: '2025-01-31', last: '2025-01-31' }));

  test('months and years are periods', () => {
    expect(readPeriod('Feb 2024')).toEqual({ first: '2024-02-01', last: '2024-02-29' });
    expect(readPeriod('last month', now).first).toBe('2025-02-28');
  });

  test.each(['2025-02-30', '13/13/2025', '1/2/25', 'Jan 5', 'soon', 'constructor'])('%s is refused', (typed) => {
    expect(() => readPeriod(typed)).toThrow('is not a date');
  });
});

describe('the filter field', () => {
  test.each([
    ['', 'new old paper undated'],
    ['after:2025-01-01 (python OR "type hints") NOT type:pdf', 'new'],
    ['“type hints” or rust', 'new undated'],
    ['rust OR python AND retired', 'old undated'],
    ['python -retired -(ext:pdf)', 'new'],
    ['after: 2 Jan 2025 python', 'new'],
    ['before:2025', 'old'],
    ['before:2025-01-01', 'old paper'],
    ['date:2025-01..2025-02', 'paper'],
    ['type:pdf, text', 'paper undated'],
    ['site:example.com', 'new old'],
    ['std::vector', 'undated'],
    ['similar:"python typing"', 'new old paper'],
    ['similar:"python typing">0.6', 'new'],
    ['meaning:"systems programming"', 'undated'],
  ])('%s', async (field, expected) => expect(await keptBy(field)).toBe(expected));

  test.each([
    ['after:2024', 3, 'no date on the page'],
    ['python after:2024', 1, 'dated 2020-01-01, before 2024-01-01'],
    ['python NOT type:pdf', 2, 'is a .pdf file'],
    ['go OR zig', 0, 'does not mention “go”; does not mention “zig”'],
  ])('%s says why it drops a page', async (field, index, reason) => {
    expect(await judgePage(PAGES[index], parsePageFilter(field))).toEqual({ keep: false, reason });
  });

  test.each([
    ['a after:01/02/2025', '01/02/2025', '2025-02-01 or 2025-01-02'],
    ['after:someday b', 'someday', 'not a date'],
    ['a (b OR c', '(', 'never closed'],
    ['a) b', ')', 'closes nothing'],
    ['a "b c', '"b c', 'never closed'],
    ['a OR', 'OR', 'after it'],
    ['AND a', 'AND', 'before it'],
    ['a afer:2025', 'afer:', 'not a filter'],
    ['type: OR a', 'type:', 'needs a value'],
    ['similar:cats>7', 'cats>7', 'from 0 to 1'],
    ['meaning:cats', 'cats', 'embeddings model'],
    ['('.repeat(10_000), '(', 'at most 50'],
  ])('error %#: points at the fault', (field, fault, message) => {
    let error;
    try {
      parsePageFilter(field);
    } catch (thrown) {
      error = thrown;
    }
    expect([field.slice(error.start, error.end), error.message]).toEqual([fault, expect.stringContaining(message)]);
  });

  test('any text parses, or fails with a place inside it', async () => {
    const pieces = [
      '(',
      ')',
      '"',
      "'",
      '-',
      ' ',
      ' ',
      'OR',
      'AND',
      'NOT',
      'after:',
      'before:',
      'date:',
      'type:',
      'site:',
      'similar:',
      '>',
      '..',
      '2025',
      '9999',
      '-01',
      '1/2/',
      'Jan',
      '999y',
    ];
    const field = fc.array(
      fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 3 })),
    );
    await fc.assert(
      fc.asyncProperty(field, async (parts) => {
        const source = parts.join('');
        try {
          expect((await judgePage(PAGES[0], parsePageFilter(source))).keep).toBeTypeOf('boolean');
        } catch (error) {
          if (!(error instanceof FilterSyntaxError)) throw error;
          expect(error.start >= 0 && error.start < error.end && error.end <= source.length).toBe(true);
        }
      }),
      { seed: 9, numRuns: 3000 },
    );
  });

  test('any nesting means what Boolean logic says', () => {
    const { expression } = fc.letrec((tie): any => ({
      expression: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom(['python', true], ['"no such"', false]),
        tie('expression').map(([text, value]: any) => [`NOT ${text}`, !value]),
        fc
          .tuple(tie('expression'), tie('expression'), fc.constantFrom(' ', ' AND ', ' OR '))
          .map(([a, b, join]: any) => [`(${a[0]}${join}${b[0]})`, join === ' OR ' ? a[1] || b[1] : a[1] && b[1]]),
      ),
    })) as any;
    fc.assert(
      fc.property(expression, ([text, value]: any) => parsePageFilter(text)(PAGES[0]) === value),
      { seed: 9, numRuns: 500 },
    );
  });
});
