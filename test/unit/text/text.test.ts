import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { fold } from '../../../src/text/fold.ts';
import { detectLanguage, languageCode } from '../../../src/text/language.ts';
import { forEachWord, partsOf, splitWords } from '../../../src/text/split.ts';
import { estimateTokens } from '../../../src/text/tokens.ts';
import { countWords } from '../../../src/text/words.ts';

const SAMPLES = {
  English:
    'The harbour froze early that year, and the ferry company cancelled its winter timetable on 14 November. Islanders who depended on the crossing organised a rota of snowmobiles, marked the safest route with spruce branches, and measured the thickness of the ice every morning before sunrise. By February, more than 2,300 journeys had been made without an accident.',
  TypeScript: readFileSync('src/text/words.ts', 'utf8'),
  Python:
    'def moving_average(values, window=3):\n    """Return the mean of each window."""\n    if window <= 0:\n        raise ValueError("window must be positive")\n    totals = [sum(values[i:i + window]) for i in range(len(values) - window + 1)]\n    return [total / window for total in totals]\n',
  Chinese:
    '那一年港口很早就结冰了，渡轮公司在十一月取消了冬季班次。依靠渡轮出行的岛民自己组织了雪地摩托车队，用云杉树枝标出最安全的路线，并且每天日出之前测量冰层的厚度。到了二月，他们已经往返两千多次，没有发生任何事故。',
  Japanese:
    'その年は港が早く凍り、フェリー会社は十一月に冬の運航を取りやめた。船に頼っていた島の人々はスノーモービルの当番を決め、安全な道に木の枝で目印をつけ、毎朝日の出の前に氷の厚さを測った。二月までに二千回以上の往復が事故なく行われた。',
  Korean:
    '그해에는 항구가 일찍 얼어서 여객선 회사가 십일월에 겨울 운항을 취소했다. 배에 의존하던 섬 주민들은 당번을 정하고 가장 안전한 길을 나뭇가지로 표시했으며 매일 아침 해가 뜨기 전에 얼음의 두께를 측정했다.',
  Thai: 'ปีนั้นท่าเรือกลายเป็นน้ำแข็งเร็วกว่าปกติ บริษัทเรือข้ามฟากจึงยกเลิกตารางเดินเรือในฤดูหนาว ชาวเกาะช่วยกันทำเครื่องหมายเส้นทางที่ปลอดภัยที่สุด และวัดความหนาของน้ำแข็งทุกเช้าก่อนพระอาทิตย์ขึ้น',
};

describe('estimates', () => {
  test.each(Object.entries(SAMPLES))('tokens in %s are within 15% of o200k', (_, text) => {
    expect(Math.abs(estimateTokens(text) / countTokens(text) - 1)).toBeLessThan(0.15);
  });

  test.each(['Chinese', 'Japanese', 'Thai'])('words in %s are within 20% of a dictionary count', (language) => {
    const text = SAMPLES[language];
    expect(Math.abs(countWords(text) / splitWords(text).length - 1)).toBeLessThan(0.2);
  });

  test('punctuation and symbols are not words', () => {
    expect(countWords("## It's a well-known café — 3.5 km\u00a0away | 🙂")).toBe(7);
    expect([countWords(''), estimateTokens('')]).toEqual([0, 0]);
  });
});

describe('words', () => {
  test('technical words stay whole', () => {
    expect(splitWords("Use C++, C# or snake_case (v2.1). Don't stop.")).toEqual([
      'Use',
      'C++',
      'C#',
      'or',
      'snake_case',
      'v2.1',
      "Don't",
      'stop',
    ]);
    expect(partsOf('React.useEffect')).toEqual(['React', 'useEffect', 'use', 'Effect']);
  });

  test('offsets point at the words, in order', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme', maxLength: 60 }), (text) => {
        let end = 0;
        forEachWord(text, (word, start) => {
          expect(start).toBeGreaterThanOrEqual(end);
          end = start + word.length;
          expect(text.slice(start, end)).toBe(word);
        });
      }),
      { seed: 1 },
    );
  });

  test('folding drops accents but not marks that make another letter', () => {
    expect(['Crème', 'STRAẞE', 'İstanbul', 'Łódź', 'ＡＩ', 'Ёлка', 'мой', 'がっこう'].map(fold)).toEqual([
      'creme',
      'strasse',
      'istanbul',
      'lodz',
      'ai',
      'елка',
      'мой',
      'がっこう',
    ]);
  });

  test('a language is named by tag or in English, and the text overrules a wrong label', () => {
    expect(['pt-BR', 'German', 'nb_NO', 'klingon'].map(languageCode)).toEqual(['pt', 'de', 'no', undefined]);
    expect(
      detectLanguage('Der Hafen ist zugefroren, und die Fähre wird nicht vor dem Frühling auf die Insel fahren.', 'en'),
    ).toBe('de');
    expect(detectLanguage(SAMPLES.English, undefined)).toBe('en');
  });
});
