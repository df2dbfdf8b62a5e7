import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';
import type { Notice } from '../../platform/notice.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { useAction } from '../../ui/hooks.ts';

type Undo = () => Promise<unknown>;

export interface Undoable {
  run(work: () => Promise<Notice & { undo?: Undo }>): Promise<void>;
  /** What the last piece of work said, with its Undo button. */
  outcome: ComponentChildren;
}

export function useUndoable(): Undoable {
  const action = useAction();
  const [last, setLast] = useState<{ undo?: Undo | undefined }>({});
  const run: Undoable['run'] = (work) => {
    setLast({});
    return action.run(async () => {
      const { undo, ...notice } = await work();
      setLast({ undo });
      return notice;
    });
  };
  const undo = async (): Promise<Notice> => {
    await last.undo?.();
    return { tone: 'success', message: t('ruleUndone') };
  };
  const outcome = (
    <NoticeBox notice={action.notice}>
      {last.undo && (
        <Button small class="undo" onClick={() => run(undo)}>
          {t('ruleUndo')}
        </Button>
      )}
    </NoticeBox>
  );
  return { run, outcome };
}
