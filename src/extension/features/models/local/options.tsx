import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { FILE_NAMES, MODEL, MODEL_BYTES, MODEL_MEGABYTES } from '../../../../providers/local/files.ts';
import { t } from '../../../platform/i18n.ts';
import { failureNotice, type Notice } from '../../../platform/notice.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { NoticeBox, Progress } from '../../../ui/feedback.tsx';
import { useLocalModel } from './hooks.ts';
import { installFromFolder, installFromHub, removeModel } from './install.ts';

export function LocalModelCard(): ComponentChildren {
  const on = useLocalModel();
  const [work, setWork] = useState<AbortController>();
  const [doneBytes, setDoneBytes] = useState<number>();
  const [failure, setFailure] = useState<Notice>();
  const picker = useRef<HTMLInputElement>(null);

  const run = async (step: (signal: AbortSignal) => Promise<void>): Promise<void> => {
    const stop = new AbortController();
    setWork(stop);
    setFailure(undefined);
    setDoneBytes(undefined);
    await step(stop.signal).catch((error) => {
      const { tone, message } = failureNotice(error);
      setFailure(tone === 'error' && !on ? { tone, message: t('localFailed'), details: [message] } : { tone, message });
    });
    setWork(undefined);
  };
  const download = (): Promise<void> => run((signal) => installFromHub({ signal, onProgress: setDoneBytes }));
  const onPick = (event: Event): void => {
    const input = event.currentTarget as HTMLInputElement;
    const picked = [...(input.files ?? [])];
    // Otherwise the same folder, once repaired, could not be picked again.
    input.value = '';
    void run((signal) => installFromFolder(picked, signal));
  };
  const downloading = doneBytes !== undefined && doneBytes < MODEL_BYTES;
  const status = downloading ? t('localDownloading', Math.floor(doneBytes / 1e6), MODEL_MEGABYTES) : t('modelsWorking');

  return (
    <Card title={t('localCard')} hint={t('localCardHint')}>
      {work && (
        <>
          <div class="model-line">
            <span id="local-status">{status}</span>
            <Button id="local-cancel" onClick={() => work.abort()}>
              {t('cancel')}
            </Button>
          </div>
          <Progress label={status} done={downloading ? doneBytes : undefined} total={MODEL_BYTES} />
        </>
      )}
      {!work && on && (
        <>
          <NoticeBox notice={{ tone: 'success', message: t('localOn') }} />
          <div class="row">
            <Button id="local-remove" onClick={() => run(removeModel)}>
              {t('localRemove', MODEL_MEGABYTES)}
            </Button>
          </div>
        </>
      )}
      {!work && on === false && (
        <>
          <div class="row">
            <Button kind="primary" id="local-download" onClick={download}>
              {t('localDownload', MODEL_MEGABYTES)}
            </Button>
            <Button id="local-folder" onClick={() => picker.current?.click()}>
              {t('localFolder')}
            </Button>
          </div>
          <p class="hint">{t('localSourceHint', MODEL.name, ...FILE_NAMES)}</p>
        </>
      )}
      <input ref={picker} id="local-picker" type="file" hidden onChange={onPick} {...{ webkitdirectory: true }} />
      <NoticeBox notice={failure} />
    </Card>
  );
}
