import captions from '../_locales/en/captions.json' with { type: 'json' };
import core from '../_locales/en/core.json' with { type: 'json' };
import destinations from '../_locales/en/destinations.json' with { type: 'json' };
import errors from '../_locales/en/errors.json' with { type: 'json' };
import follow from '../_locales/en/follow.json' with { type: 'json' };
import history from '../_locales/en/history.json' with { type: 'json' };
import language from '../_locales/en/language.json' with { type: 'json' };
import live from '../_locales/en/live.json' with { type: 'json' };
import marks from '../_locales/en/marks.json' with { type: 'json' };
import models from '../_locales/en/models.json' with { type: 'json' };
import notes from '../_locales/en/notes.json' with { type: 'json' };
import pdf from '../_locales/en/pdf.json' with { type: 'json' };
import reader from '../_locales/en/reader.json' with { type: 'json' };
import tabs from '../_locales/en/tabs.json' with { type: 'json' };
import welcome from '../_locales/en/welcome.json' with { type: 'json' };

/** Builds of the library replace this module with the messages that they use: see scripts/build/locales.ts. */
export function englishMessages() {
  const shared = { ...language, ...errors, ...destinations, ...pdf, ...captions, ...follow };
  return { ...shared, ...core, ...history, ...live, ...marks, ...models, ...notes, ...reader, ...tabs, ...welcome };
}
