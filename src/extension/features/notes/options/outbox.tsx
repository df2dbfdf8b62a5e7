import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../../../../destinations/outbox.ts';
import { plannedRetry } from '../../../../destinations/retry-plan.ts';
import type { SendReport } from '../../../../page/note.ts';
import { language, t } from '../../../platform/i18n.ts';
import { coreWorker } from '../../../platform/messaging/core.ts';
import type { Notice } from '../../../platform/notice.ts';
import { requestAccess } from '../../../platform/permissions.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { type ActionState, focusOnce, useAction, useLoaded } from '../../../ui/hooks.ts';
import { icons } from '../../../ui/icons.ts';
import { notesWorker } from '../calls.ts';
import { accessFor, readConnection, readPickedFolder } from '../connections.ts';
import { reportNotice } from '../send.ts';
import { useOutbox } from '../use-outbox.ts';

/** Asks again for a permission that has lapsed. It must be ready before the click, which it uses up. */
async function loadRenewal({ destination }: Entry): Promise<{ renew(): Promise<unknown> | undefined }> {
  if (destination === 'obsidian') return { renew: () => undefined };
  if (destination === 'folder') {
    const folder = await readPickedFolder();
    return { renew: () => folder?.requestPermission({ mode: 'readwrite' }) };
  }
  const connection = await readConnection(destination);
  return { renew: () => connection && requestAccess(accessFor(destination, connection.address)) };
}

const lacksAccess = ({ cause }: Entry): boolean => cause?.code === 'no-permission' || cause?.code === 'folder-access';

/** What will become of a clip that failed. */
function outlook(entry: Entry): string | undefined {
  if (entry.progress.inDoubt) return t('notesInDoubt');
  const retryAt = plannedRetry(entry);
  if (!retryAt) return undefined;
  return t(
    'notesNextTry',
    new Date(Math.max(retryAt, Date.now())).toLocaleTimeString(language().lang, { timeStyle: 'short' }),
  );
}

/** The rows themselves show the causes of failures. */
function summary(reports: SendReport[]): Notice {
  const sent = reports.filter(({ state }) => state !== 'failed');
  const message = t('notesRetried', sent.length, reports.length);
  const problems = sent.flatMap((report) => report.problems);
  if (sent.length < reports.length) return reportNotice({ state: 'failed', message, problems });
  return reportNotice({ state: sent.some(({ state }) => state === 'handed') ? 'handed' : 'saved', message, problems });
}

/** One click can renew one permission, so it is that of `lapsed`. */
function RetryAll({ lapsed, run, busy }: { lapsed: Entry | undefined } & ActionState): ComponentChildren {
  const [renewal] = useLoaded(async () => lapsed && loadRenewal(lapsed));
  const retry = async (): Promise<Notice> => {
    await renewal?.renew();
    return summary(await notesWorker.retryAll());
  };
  return (
    <div class="row">
      <Button kind="primary" id="retry-all" icon={icons.retry} disabled={busy} onClick={() => run(retry)}>
        {t('notesRetryAll')}
      </Button>
    </div>
  );
}

async function copy(id: string): Promise<Notice> {
  await coreWorker.writeClipboard({ text: (await notesWorker.file(id)).text });
  return { tone: 'success', message: t('notesCopied') };
}

async function download(id: string): Promise<undefined> {
  const { name, text } = await notesWorker.file(id);
  const href = URL.createObjectURL(new Blob([text], { type: 'text/markdown' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function Row({ entry, run }: { entry: Entry; run: ActionState['run'] }): ComponentChildren {
  const { id, title, state, cause, progress, missing } = entry;
  const [question, ask] = useState<'retry' | 'delete'>();
  const [renewal] = useLoaded(() => loadRenewal(entry));
  const destination = t(`notesTo_${entry.destination}`);
  const when = new Date(entry.clippedAt).toLocaleString(language().lang, { dateStyle: 'medium', timeStyle: 'short' });
  const retry = (mayDuplicate: boolean) =>
    run(async () => {
      ask(undefined);
      if (lacksAccess(entry)) await renewal?.renew();
      const report = await notesWorker.retry({ id, mayDuplicate });
      // The row itself shows the cause of a failure.
      return report.state === 'failed'
        ? { tone: 'error', message: t('notesStillUnsent', title) }
        : reportNotice(report);
    });
  const remove = () => run(async () => void (await notesWorker.remove(id)));
  const busy = state === 'sending';
  return (
    <li data-state={state}>
      <h3>{title}</h3>
      <p class="hint">{[URL.parse(entry.url)?.host, when, destination].filter(Boolean).join(' · ')}</p>
      <p class={state === 'failed' ? 'cause fault' : 'cause'}>
        {cause?.message ?? t(busy ? 'notesSending' : 'notesUnconfirmed', destination)}
        {state === 'failed' && <span class="hint">{outlook(entry)}</span>}
      </p>
      {missing && <NoticeBox notice={{ tone: 'warning', message: t('partial_note', missing) }} />}
      {question ? (
        <div class="row question" role="alert">
          <span>{t(`notesAsk_${question}`)}</span>
          <Button
            small
            kind={question === 'retry' ? 'primary' : 'danger'}
            name="agree"
            onClick={question === 'retry' ? () => retry(true) : remove}
          >
            {t(question === 'retry' ? 'notesSendAgain' : 'notesDelete')}
          </Button>
          <Button small ref={focusOnce} onClick={() => ask(undefined)}>
            {t('cancel')}
          </Button>
        </div>
      ) : (
        <div class="row">
          <Button
            small
            name="retry"
            icon={icons.retry}
            disabled={busy}
            onClick={() => (progress.inDoubt ? ask('retry') : retry(false))}
          >
            {t('notesRetry')}
          </Button>
          <Button small name="copy" icon={icons.copy} onClick={() => run(() => copy(id))}>
            {t('copy')}
          </Button>
          <Button small name="download" icon={icons.download} onClick={() => run(() => download(id))}>
            {t('notesDownload')}
          </Button>
          <Button small kind="danger" name="delete" icon={icons.trash} disabled={busy} onClick={() => ask('delete')}>
            {t('notesDelete')}
          </Button>
        </div>
      )}
    </li>
  );
}

export function OutboxCard(): ComponentChildren {
  const entries = useOutbox();
  const action = useAction();
  const { run, notice } = action;
  const unsent = entries.filter(({ state }) => state !== 'handed');
  const handed = entries.filter(({ state }) => state === 'handed');
  const lapsed = unsent.find(lacksAccess);
  const list = (some: Entry[]): ComponentChildren => (
    <ul class="outbox">
      {some.map((entry) => (
        <Row key={entry.id} entry={entry} run={run} />
      ))}
    </ul>
  );
  return (
    <Card title={t('notesOutbox')} hint={t(unsent.length > 0 ? 'notesOutboxHint' : 'notesOutboxEmpty')}>
      <NoticeBox notice={notice} />
      {unsent.length > 0 && <RetryAll key={lapsed?.id} lapsed={lapsed} {...action} />}
      {unsent.length > 0 && list(unsent)}
      {handed.length > 0 && (
        <details class="handed">
          <summary>{t('notesHandedList', handed.length)}</summary>
          {list(handed)}
        </details>
      )}
    </Card>
  );
}
