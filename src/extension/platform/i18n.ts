import { language } from '../../page/say.ts';

export { language, type MessageKey, say as t, sayCount as plural, sayList } from '../../page/say.ts';

/** Gives one of the extension's pages its language, its direction and its title. */
export function setUpPage(title?: string): void {
  Object.assign(document.documentElement, language());
  if (title) document.title = title;
}
