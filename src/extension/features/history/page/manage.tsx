import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { WinnowError } from '../../../../page/problem.ts';
import { plural, t } from '../../../platform/i18n.ts';
import { type Notice, toProblem } from '../../../platform/notice.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { icons } from '../../../ui/icons.ts';
import { readBackup, writeBackup } from '../backup.ts';
import { localDay } from '../day.ts';
import { KeepCopies } from '../keep-copies.tsx';
import { addClippings, allClippings } from '../store/bulk.ts';
import type { Clipping } from '../store/records.ts';
import type { Actions } from './actions.ts';
import { DeleteMany } from './delete-many.tsx';

/** Long enough for the browser to ask where to save. */
const DOWNLOAD_MS = 600_000;

async function exportAll(extension: string, write: (clippings: Clipping[]) => Blob | Promise<Blob>): Promise<Notice> {
  const clippings = await allClippings();
  const href = URL.createObjectURL(await write(clippings));
  const download = `winnow-history-${localDay(Date.now())}.${extension}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return { tone: 'success', message: plural('historyExported', clippings.length, download) };
}

async function importBackup(file: File): Promise<Notice> {
  const clippings = await readBackup(file);
  const added = await addClippings(clippings).catch((error) => {
    const { code, message } = toProblem(error);
    throw new WinnowError(code, `${message} ${t('historyNothingChanged')}`);
  });
  const details = added < clippings.length ? [plural('historyAlreadyHere', clippings.length - added)] : [];
  return { tone: 'success', message: plural('historyImported', added, file.name), details };
}

export function Manage({ revision, actions }: { revision: number; actions: Actions }): ComponentChildren {
  const { run, busy } = actions;
  const picker = useRef<HTMLInputElement>(null);
  const onPick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    // Without the reset, the same file could not be picked again once repaired.
    if (file) run(() => importBackup(file).finally(() => Object.assign(input, { value: '' })));
  };
  const writeFiles = async (clippings: Clipping[]): Promise<Blob> =>
    (await import('../archive.ts')).writeArchive(clippings);
  return (
    <div class="stack manage">
      <KeepCopies />
      <Card title={t('historyExportTitle')} hint={t('historyExportHint')}>
        <div class="row">
          <Button
            name="export-files"
            icon={icons.download}
            disabled={busy}
            onClick={() => run(() => exportAll('zip', writeFiles))}
          >
            {t('historyExportFiles')}
          </Button>
          <Button
            name="export-backup"
            icon={icons.download}
            disabled={busy}
            onClick={() => run(() => exportAll('json', writeBackup))}
          >
            {t('historyExportBackup')}
          </Button>
          <Button name="import" disabled={busy} onClick={() => picker.current?.click()}>
            {t('historyImport')}
          </Button>
          <input ref={picker} type="file" accept=".json,application/json" hidden onChange={onPick} />
        </div>
      </Card>
      <DeleteMany revision={revision} actions={actions} />
    </div>
  );
}
