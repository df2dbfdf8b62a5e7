import * as v from 'valibot';
import { pageKey } from '../../../page/address.ts';
import { DESTINATION_IDS } from '../../../page/note.ts';
import { WinnowError } from '../../../page/problem.ts';
import { firstFault } from '../../platform/first-fault.ts';
import { type MessageKey, t } from '../../platform/i18n.ts';
import { metadataSchema } from '../../platform/messaging/metadata.ts';
import { problemsSchema } from '../../platform/messaging/problems.ts';
import { markSchema } from './store/mark.ts';
import { type Clipping, ENTRY_KINDS, marksId, STORE_VERSION } from './store/records.ts';

const FORMAT = 'winnow-history';
/** A browser's strings end at about 512 MB. */
const MAX_MEGABYTES = 500;

const headSchema = v.object({ format: v.literal(FORMAT), version: v.pipe(v.number(), v.integer(), v.minValue(1)) });

const clipSchema = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  kind: v.picklist(ENTRY_KINDS),
  at: v.pipe(
    v.string(),
    v.check(
      (text) => /^\d{4}-/.test(text) && !Number.isNaN(Date.parse(text)),
      () => t('historyBackupBadDate'),
    ),
    v.transform((text) => new Date(text).toISOString()),
  ),
  title: v.string(),
  metadata: v.looseObject(metadataSchema.entries),
  tags: v.array(v.string()),
  problems: problemsSchema,
  query: v.optional(v.string()),
  delivery: v.optional(
    v.object({
      destination: v.picklist(DESTINATION_IDS),
      state: v.picklist(['saved', 'handed', 'unsent']),
      place: v.optional(v.string()),
    }),
  ),
  markdown: v.string(),
  marks: v.optional(v.array(markSchema)),
});

function fault(key: MessageKey, ...values: (string | number)[]): WinnowError {
  return new WinnowError('bad-backup', `${t(key, ...values)} ${t('historyNothingChanged')}`);
}

/** JSON, with a clip on each line. What can be worked out again is left out. */
export function writeBackup(clippings: Clipping[]): Blob {
  const lines = clippings.map(
    ({ entry: { page: _page, markCount: _count, ...entry }, body }, index) =>
      `${index > 0 ? ',' : ''}\n${JSON.stringify({ ...entry, ...body })}`,
  );
  const parts = [`{"format":"${FORMAT}","version":${STORE_VERSION},"clips":[`, ...lines, '\n]}\n'];
  const backup = new Blob(parts, { type: 'application/json' });
  if (backup.size > MAX_MEGABYTES * 1e6)
    throw new WinnowError('too-large', t('historyTooLargeToBackUp', MAX_MEGABYTES));
  return backup;
}

function readClip(data: unknown, number: number): Clipping {
  const checked = v.safeParse(clipSchema, data, firstFault);
  if (!checked.success) {
    const [issue] = checked.issues;
    throw fault('historyBackupBadClip', number, v.getDotPath(issue) ?? 'clip', issue.message);
  }
  const { markdown, marks, ...fields } = checked.output;
  const entry = { ...fields, page: pageKey(fields.metadata.url) };
  const isMarks = entry.kind === 'marks';
  if (isMarks !== Boolean(marks?.length) || isMarks !== entry.id.startsWith(marksId('')))
    throw fault('historyBackupWrongKind', number);
  if (!isMarks) return { entry, body: { markdown } };
  return { entry: { ...entry, id: marksId(entry.page), markCount: marks?.length }, body: { markdown, marks } };
}

/** Checks the whole file, and throws `bad-backup` with its first fault. */
export async function readBackup(file: Blob): Promise<Clipping[]> {
  if (file.size > MAX_MEGABYTES * 1e6) throw fault('historyBackupTooLarge', MAX_MEGABYTES);
  const bytes = await file.arrayBuffer();
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw fault('historyBackupUnreadable', (error as Error).message);
  }
  if (!v.is(headSchema, data)) throw fault('historyBackupOtherFile');
  if (data.version > STORE_VERSION) throw fault('historyBackupNewer', data.version);
  const { clips } = data as { clips?: unknown };
  if (!Array.isArray(clips)) throw fault('historyBackupNoClips');
  const ids = new Set<string>();
  return clips.map((clip, index) => {
    const clipping = readClip(clip, index + 1);
    if (ids.has(clipping.entry.id)) throw fault('historyBackupTwice', index + 1);
    ids.add(clipping.entry.id);
    return clipping;
  });
}
