import { say, sayList } from '../../page/say.ts';
import { fold } from '../../text/fold.ts';
import { decide, type PageFilter, type PageSummary } from './page-filter.ts';

const comparable = (text: string): string => fold(text).replace(/\s+/g, ' ');
const comparableTexts = new WeakMap<PageSummary, string>();

/** Keeps a page whose title or text holds any keyword, even inside a word, ignoring case and accents. */
export function byKeywords(keywords: string | string[]): PageFilter {
  const wanted = [keywords].flat().filter((keyword) => keyword.trim());
  return (page, context) => {
    const text = comparableTexts.get(page) ?? `${comparable(page.metadata.title)}\n${comparable(page.text)}`;
    comparableTexts.set(page, text);
    const found = wanted.find((keyword) => text.includes(comparable(keyword)));
    if (found !== undefined) return decide(true, say('reasonMentions', found), context);
    return decide(
      false,
      say(
        'reasonDoesNotMention',
        sayList(
          wanted.map((keyword) => say('quoted', keyword)),
          'or',
        ),
      ),
      context,
    );
  };
}
