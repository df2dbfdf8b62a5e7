import { strToU8, Zip, ZipDeflate } from 'fflate';
import { fileName } from '../../../destinations/note/file-name.ts';
import { obsidianTag } from '../../../destinations/note/tags.ts';
import { Pace } from '../../../page/pace.ts';
import { WinnowError, whatIsMissing } from '../../../page/problem.ts';
import { toYaml } from '../../../render/front-matter.ts';
import { properties } from '../../../render/properties.ts';
import { t } from '../../platform/i18n.ts';
import { localDay } from './day.ts';
import { markdownOf } from './markdown.ts';
import type { Clipping } from './store/records.ts';

/** The most that a ZIP file holds without the 64-bit format, which fflate does not write. */
const MAX_FILES = 65_534;

function fileText(clipping: Clipping): string {
  const { title, metadata, at, tags, query, problems } = clipping.entry;
  const partial = whatIsMissing(problems);
  const head = {
    ...properties({ ...metadata, title }),
    created: localDay(at),
    ...(tags.length > 0 && { tags: tags.map(obsidianTag) }),
    ...(query && { query }),
    ...(partial && { partial }),
  };
  return `---\n${toYaml(head)}---\n\n${markdownOf(clipping).trimEnd()}\n`;
}

/** A ZIP file with a Markdown file for each clip. */
export async function writeArchive(clippings: Clipping[]): Promise<Blob> {
  if (clippings.length > MAX_FILES) throw new WinnowError('too-large', t('historyTooManyFiles', MAX_FILES));
  const parts: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(chunk as BlobPart);
  });
  // Names that differ only in case are one file on Windows and macOS.
  const taken = new Set<string>();
  await new Pace().map(clippings, (clipping) => {
    const stem = `${t(`historyFolder_${clipping.entry.kind}`)}/${fileName(clipping.entry.title) || t('pageUntitled')}`;
    let path = `${stem}.md`;
    for (let number = 2; taken.has(path.toUpperCase()); number++) path = `${stem} (${number}).md`;
    taken.add(path.toUpperCase());
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    file.push(strToU8(fileText(clipping)), true);
  });
  zip.end();
  return new Blob(parts, { type: 'application/zip' });
}
