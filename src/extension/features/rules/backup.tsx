import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { sayList, t } from '../../platform/i18n.ts';
import type { Notice } from '../../platform/notice.ts';
import { damagedSettings, exportSettings, importSettings } from '../../platform/settings/all.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { icons } from '../../ui/icons.ts';
import { readSettingsFile } from './settings-file.ts';
import { useUndoable } from './undo.tsx';

const FILE_NAME = 'winnow-settings.json';

async function exportFile(): Promise<Notice> {
  const text = `${JSON.stringify(await exportSettings(), null, 2)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: FILE_NAME }).click();
  const damaged = await damagedSettings();
  const details = damaged.length > 0 ? [t('backupLeftOut', sayList(damaged, 'comma'))] : [];
  return { tone: damaged.length > 0 ? 'warning' : 'success', message: t('backupExported', FILE_NAME), details };
}

async function importFile(file: File): Promise<Notice & { undo(): Promise<void> }> {
  const { data, ignored } = await readSettingsFile(file);
  const undo = await importSettings(data);
  return {
    tone: ignored.length > 0 ? 'warning' : 'success',
    message: t('backupImported', file.name),
    details: ignored.length > 0 ? [t('backupIgnored', sayList(ignored, 'comma'))] : [],
    undo,
  };
}

export function Backup(): ComponentChildren {
  const { run, outcome } = useUndoable();
  const picker = useRef<HTMLInputElement>(null);
  const onPick = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const file = input.files?.[0];
    if (file) await run(() => importFile(file));
    // Otherwise the same file, once repaired, could not be picked again.
    input.value = '';
  };
  return (
    <Card title={t('backupTitle')} hint={t('backupHint')}>
      <div class="row">
        <Button id="export" icon={icons.download} onClick={() => run(exportFile)}>
          {t('backupExport')}
        </Button>
        <Button id="import" onClick={() => picker.current?.click()}>
          {t('backupImport')}
        </Button>
        <input ref={picker} type="file" accept=".json,application/json" hidden onChange={onPick} />
      </div>
      {outcome}
    </Card>
  );
}
