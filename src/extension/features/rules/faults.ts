import { t } from '../../platform/i18n.ts';
import { readEntry } from './entry.ts';

/** Asks the browser, whose parser is the one that will run it. */
function isSelector(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** Names the first entry of a keep or drop list whose selector is not valid. */
export function selectorFault(selectors: string[]): string | undefined {
  const faulty = selectors.find((line) => {
    const { kind, target } = readEntry(line);
    return kind === 'selector' && !isSelector(target);
  });
  return faulty === undefined ? undefined : t('ruleBadSelector', faulty.slice(0, 200));
}
