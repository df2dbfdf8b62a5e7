import { needsPageValues, type Template } from '../../../destinations/note/template.ts';
import type { NoteSource } from '../../../page/note.ts';
import { marksTab } from './calls.ts';

/** Asks the tab for marks, meta tags and schema.org values, if the template uses any. The note says so if they are missing. */
export async function withPageValues(source: NoteSource, template: Template, tabId?: number): Promise<NoteSource> {
  if (tabId === undefined || !needsPageValues(template)) return source;
  return {
    ...source,
    values: await marksTab(tabId)
      .templateValues(source.metadata.url)
      .catch(() => undefined),
  };
}
