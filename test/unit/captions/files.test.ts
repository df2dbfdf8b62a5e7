import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip } from '../../../src/library/index.ts';
import { loadPage } from '../../../src/library/node/index.ts';
import { clock, SPOKEN, vtt } from '../../support/captions.ts';

const read = async (file: string | Buffer) => clip(await loadPage(Readable.from([Buffer.from(file)])));
const paragraphs = async (file: string | Buffer) => (await read(file)).blocks.map(({ text }) => text);
const srt = (texts: string[]) =>
  texts
    .map((text, at) =>
      `${at + 1}\n${clock(3 * at)} --> ${clock(3 * at + 3)}`.replaceAll('.', ',').concat(`\n${text}\n`),
    )
    .join('\n');
const WHOLE = `(0:00) ${SPOKEN.join(' ')}`;

test.each(
  Object.entries({
    WebVTT: vtt(SPOKEN),
    SRT: srt(SPOKEN),
    'a byte order mark and CRLF': `\ufeff${srt(SPOKEN).replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${srt(SPOKEN)}`, 'utf16le'),
    'spaces on the blank lines': srt(SPOKEN).replaceAll('\n\n', '\n  \n'),
    'no blank lines': srt(SPOKEN).replaceAll('\n\n', '\n'),
    'every line doubled': srt(SPOKEN).replaceAll('\n', '\r\r\n'),
    'loose times': srt(SPOKEN).replaceAll('00:00:', '0:0:').replaceAll(',000', '.0').replaceAll(' --> ', '-->'),
    'a cue that takes no time': vtt(SPOKEN).replace('--> 00:00:06', '--> 00:00:03'),
    'notes, styles, names and settings': vtt(SPOKEN)
      .replace('\n\n', ' - Mill\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE unheard\nwords\n\nopening\n')
      .replace(/--> \S+/g, '$& align:start position:0%'),
    markup: srt(SPOKEN.map((line) => `{\\an8}<font color="#fff"><i>${line.replace(' ', '</i>\n')}</font>`)),
    'rolling lines': vtt(SPOKEN.map((line, at) => `${SPOKEN[at - 1] ?? ' '}\n${line}`)),
    'rolling lines that rest between steps': vtt(
      SPOKEN.flatMap((line, at) => [
        `${SPOKEN[at - 1] ?? ' '}\n${line.replace(' ', '<00:00:01.000><c> ')}</c>`,
        `${line}\n `,
      ]),
    ),
    'lines that grow a word at a time': vtt(
      SPOKEN.flatMap((line) => line.split(' ').map((_, at, words) => words.slice(0, at + 1).join(' '))),
      0.4,
    ),
    'segments that share a cue': `${vtt(SPOKEN)}\n${clock(15)} --> ${clock(18)}\n${SPOKEN[5]}\n`,
  }),
)('the same paragraph comes of %s', async (_, file) => {
  const { blocks, problems } = await read(file);
  expect(blocks.map(({ text }) => text)).toEqual([WHOLE]);
  expect(problems).toEqual([]);
});

test('what is said twice stays twice', async () => {
  const lines = [
    'No.',
    'No.',
    'We said that',
    'that was the end.',
    'Row, row, row your boat',
    'Row, row, row your boat',
  ];
  expect(await paragraphs(vtt(lines))).toEqual([`(0:00) ${lines.join(' ')}`]);
});

test.each(
  Object.entries({
    voices: ['<v Ada>Is it oak?</v>', '<v.loud Tom>It is elm,</v>', '<v Tom>cut green.</v> <v Ada>Why?'],
    'a name on every cue': ['Ada: Is it oak?', 'Tom: It is elm,', 'Tom: cut green.', 'Ada: Why?'],
    arrows: ['&gt;&gt; Ada: Is it oak?', '>> Tom: It is elm,', 'cut green. >> Ada: Why?'],
  }),
)('speakers are told by %s', async (_, lines) => {
  expect((await read(vtt(lines))).markdown).toContain(
    '(0:00) **Ada:** Is it oak?\n\n**Tom:** It is elm, cut green.\n\n**Ada:** Why?',
  );
});

test('a dash begins a turn, and a colon in a sentence names nobody', async () => {
  expect(await paragraphs(vtt(['- Is it oak?\n- It is elm.', 'Remember: cut it green.']))).toEqual([
    '(0:00) Is it oak?',
    'It is elm. Remember: cut it green.',
  ]);
});

test('Japanese is joined without spaces or readings', async () => {
  expect(await paragraphs(vtt(['<ruby>水車<rt>すいしゃ</rt></ruby>は\n二百年', '回っていました。']))).toEqual([
    '(0:00) 水車は二百年回っていました。',
  ]);
});

test('text stays text', async () => {
  const { text, html } = await read(vtt(['if a < b &amp; c > d,', '&lt;script&gt; *is* [no](link) caf&eacute;']));
  expect(text).toContain('if a < b & c > d, <script> *is* [no](link) café');
  expect(html).not.toMatch(/<script|<a |<em/);
});

test('a long talk becomes paragraphs that end with a sentence, some with a time', async () => {
  const all = await paragraphs(
    vtt(
      Array.from({ length: 2400 }, (_, at) => SPOKEN[at % 6]!),
      1.6,
    ),
  );
  expect(all.every((text) => text.endsWith('.') && text.length < 700)).toBe(true);
  expect(all.filter((text) => text.startsWith('(')).length).toBeCloseTo(all.length / 2, -1);
  expect(all.join()).toMatch(/\(1:0\d:\d\d\)/);
});

test('a damaged cue is counted in the headline, and a file with none is refused', async () => {
  const { missing, text } = await read(srt(SPOKEN).replace('00:00:06,000 -->', '00:0x:06,000 -->'));
  expect(missing).toBe('1 damaged caption left out');
  expect(text).toContain(SPOKEN[3]);
  await expect(read('WEBVTT\n\nNOTE nothing yet')).rejects.toMatchObject({ code: 'no-captions' });
});

test('every word comes once and in order, however many lines roll', async () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 3, maxLength: 60 });
  const property = fc.asyncProperty(lengths, fc.integer({ min: 0, max: 2 }), async (counts, carried) => {
    const lines = counts.map((count, line) => Array.from({ length: count }, (_, word) => `w${line}x${word}`).join(' '));
    const file = vtt(lines.map((_, at) => lines.slice(Math.max(0, at - carried), at + 1).join('\n')));
    expect((await paragraphs(file)).join(' ').match(/w\w+/g)).toEqual(lines.join(' ').split(' '));
  });
  await fc.assert(property, { seed: 21, numRuns: 60 });
});
