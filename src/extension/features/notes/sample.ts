import type { NoteSource } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';

/** The note that Test sends and that a template's preview shows. */
export function sampleSource(): NoteSource {
  const title = t('notesSampleTitle');
  return {
    markdown: `# ${title}\n\n${t('notesSampleText')}`,
    values: {
      marks: t('notesSampleText'),
      eachMark: [{ text: t('notesSampleText'), comment: '', colour: 'yellow' }],
      meta: [],
      schema: [],
    },
    metadata: { title, url: 'https://example.com/test', site: 'example.com', author: t('extensionName') },
  };
}
