import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { plural, t } from '../../../platform/i18n.ts';
import type { Notice } from '../../../platform/notice.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { NoticeBox, Progress } from '../../../ui/feedback.tsx';
import { useAction } from '../../../ui/hooks.ts';
import { icons } from '../../../ui/icons.ts';
import { addClippings, deleteClippings } from '../store/bulk.ts';
import type { Clipping } from '../store/records.ts';
import type { Actions } from './actions.ts';

/** Deleted clips wait here, in the page's memory, so that a deletion leaves nothing in the store. */
export function useActions(): Actions & { outcome: ComponentChildren } {
  const { run, busy, notice } = useAction();
  const [deletions, setDeletions] = useState<Clipping[][]>([]);
  const [dismissed, dismiss] = useState<Notice>();
  const last = deletions.at(-1);

  const remove = async (ids: string[]): Promise<Notice> => {
    const deleted = await deleteClippings(ids);
    if (deleted.length > 0) setDeletions((earlier) => [...earlier, deleted]);
    return { tone: 'success', message: plural('historyDeleted', deleted.length), details: [t('historyUndoHint')] };
  };
  const undo = async (deleted: Clipping[]): Promise<Notice> => {
    await addClippings(deleted);
    setDeletions((all) => all.filter((other) => other !== deleted));
    return { tone: 'success', message: plural('historyRestored', deleted.length) };
  };
  const shown = notice === dismissed ? undefined : notice;
  const outcome = (busy || shown || last) && (
    <aside class="outcome" aria-label={t('historyOutcome')}>
      {busy && <Progress label={t('historyWorking')} />}
      <NoticeBox notice={shown} />
      {last && (
        <Button name="undo" disabled={busy} onClick={() => run(() => undo(last))}>
          {plural('historyUndo', last.length)}
        </Button>
      )}
      {shown && <IconButton icon={icons.close} label={t('historyDismiss')} onClick={() => dismiss(notice)} />}
    </aside>
  );
  return { run, busy, remove: (ids) => run(() => remove(ids)), outcome };
}
