import { language, plural, t } from '../../platform/i18n.ts';
import type { Entry } from './store/records.ts';

export const titleOf = ({ title, metadata }: Entry): string => title.trim() || metadata.url || t('tabsUntitled');

let dayFormat: Intl.DateTimeFormat | undefined;

export function dayOf({ at }: Entry): string {
  dayFormat ??= new Intl.DateTimeFormat(language().lang, { dateStyle: 'medium' });
  return dayFormat.format(new Date(at));
}

/** What was done with a clip, such as "Saved to Joplin (Inbox)". */
export function fateOf({ kind, delivery, markCount = 0 }: Entry): string {
  if (kind === 'marks') return plural('historyMarks', markCount);
  if (!delivery) return t('historyCopied');
  return t(`historyFate_${delivery.state}`, delivery.place ?? t(`notesTo_${delivery.destination}`));
}
