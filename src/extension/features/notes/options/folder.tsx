import type { ComponentChildren } from 'preact';
import { t } from '../../../platform/i18n.ts';
import type { Notice } from '../../../platform/notice.ts';
import { requestAccess } from '../../../platform/permissions.ts';
import { Button } from '../../../ui/button.tsx';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { Switch } from '../../../ui/fields.tsx';
import { useAction, useLoaded } from '../../../ui/hooks.ts';
import { notesWorker } from '../calls.ts';
import { type PickedFolder, readPickedFolder, savePickedFolder } from '../connections.ts';
import type { FormProps } from './props.ts';

declare const showDirectoryPicker: (options: { id: string; mode: 'readwrite' }) => Promise<PickedFolder>;

function LapsedAccess({ folder }: { folder: PickedFolder }): ComponentChildren {
  const [access, setAccess] = useLoaded(() => folder.queryPermission({ mode: 'readwrite' }));
  if (access === undefined || access === 'granted') return null;
  return (
    <div class="stack">
      <NoticeBox notice={{ tone: 'warning', message: t('notesFolderAccess', folder.name) }} />
      <div class="row">
        <Button
          kind="primary"
          id="allow-folder"
          onClick={() => folder.requestPermission({ mode: 'readwrite' }).then(setAccess)}
        >
          {t('notesAllowFolder')}
        </Button>
      </div>
    </div>
  );
}

export function FolderForm({ settings, save }: FormProps): ComponentChildren {
  const [picked, setPicked] = useLoaded(readPickedFolder);
  const { run, notice } = useAction();

  async function choose(folder: PickedFolder | undefined): Promise<undefined> {
    await savePickedFolder(folder);
    setPicked(folder);
    if (folder) await notesWorker.reopenOptions();
  }

  async function switchImages(saveImages: boolean): Promise<Notice | undefined> {
    const allowed = !saveImages || requestAccess({ allSites: true });
    await save({ saveImages });
    return (await allowed) ? undefined : { tone: 'warning', message: t('notesImagesWithoutAccess') };
  }

  return (
    <>
      <div class="row status">
        <span id="folder-name">{t('notesFolderIs', picked?.name ?? t('notesDownloads'))}</span>
        {picked && (
          <Button id="use-downloads" onClick={() => run(() => choose(undefined))}>
            {t('notesUseDownloads')}
          </Button>
        )}
        {'showDirectoryPicker' in window && (
          <Button
            id="pick-folder"
            onClick={() => run(() => showDirectoryPicker({ id: 'notes', mode: 'readwrite' }).then(choose))}
          >
            {t('notesPickFolder')}
          </Button>
        )}
      </div>
      {picked && <LapsedAccess folder={picked} />}
      <Switch
        label={t('notesSaveImages')}
        name="save-images"
        hint={t('notesSaveImagesHint')}
        value={settings.saveImages}
        onChange={(on) => run(() => switchImages(on))}
      />
      <NoticeBox notice={notice} />
    </>
  );
}
