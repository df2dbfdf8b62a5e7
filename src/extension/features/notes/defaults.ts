import { parseTags } from '../../../destinations/note/tags.ts';
import type { DestinationId } from '../../../page/note.ts';
import { ruleFor } from '../rules/settings.ts';
import { type NotesSettings, notesSettings } from './settings.ts';

export interface NoteDefaults {
  destination: DestinationId;
  /** A site rule may name one that no longer exists. */
  template: string;
  tags: string[];
  templates: NotesSettings['templates'];
}

/** How a note from `url` is sent unless the user says otherwise: by the site's rule, then by the settings. */
export async function noteDefaults(url: string): Promise<NoteDefaults> {
  const [{ destination, tags, templates }, rule] = await Promise.all([notesSettings.load(), ruleFor(url)]);
  return {
    destination: rule?.destination ?? destination,
    template: rule?.template ?? templates[0].name,
    tags: parseTags(tags),
    templates,
  };
}
