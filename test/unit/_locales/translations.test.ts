import { describe, expect, test } from 'vitest';
import { LANGUAGES, PLURAL_FORM, readMessages } from '../../../scripts/build/locales.ts';

const english = readMessages('en');
const placeholdersIn = (text = ''): string[] => [...new Set(text.match(/\$\d+|\{\{\w+\}\}/g))].sort();

describe.each(LANGUAGES)('the messages in %s', (language) => {
  const messages = readMessages(language);
  const rules = new Intl.PluralRules(messages.languageTag);

  test('are tagged with their language', () => {
    expect(new Intl.Locale(messages.languageTag!).language).toBe(language.split('_')[0]);
  });

  test('have every key and plural form, and no other', () => {
    const forms = rules.resolvedOptions().pluralCategories;
    const wanted = Object.keys(english).flatMap((key) => {
      const stem = PLURAL_FORM.exec(key)?.[1];
      return stem ? forms.map((form) => `${stem}_${form}`) : key;
    });
    expect(Object.keys(messages).sort()).toEqual([...new Set(wanted)].sort());
  });

  test('have the placeholders of the English', () => {
    const counts = Array.from({ length: 200 }, (_, count) => rules.select(count));
    const faulty = Object.entries(messages).filter(([key, text]) => {
      const [, stem, form] = PLURAL_FORM.exec(key) ?? [];
      // A form that stands for a single number may say it in words.
      const isSingle = counts.filter((category) => category === form).length === 1;
      const needed = (message?: string) => placeholdersIn(message).filter((name) => !isSingle || name !== '$1');
      return !text || needed(text).join() !== needed(english[stem ? `${stem}_other` : key]).join();
    });
    expect(faulty).toEqual([]);
  });

  test('fit the stores', () => {
    expect(messages.extensionName?.length).toBeLessThanOrEqual(45);
    expect(messages.extensionDescription?.length).toBeLessThanOrEqual(132);
  });
});
