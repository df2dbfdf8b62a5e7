import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { requestAccess } from '../../platform/permissions.ts';
import { Button } from '../../ui/button.tsx';
import { Progress } from '../../ui/feedback.tsx';
import type { PdfChoices, PdfStatus } from './calls.ts';
import { remedyFor } from './remedy.ts';

const POLL_MS = 250;

const focus = (input: HTMLInputElement | null): void => input?.focus();

/** The tab's status, asked for again and again while `isFollowed`. */
export function useStatus(ask: () => Promise<PdfStatus | undefined>, isFollowed: boolean): PdfStatus | undefined {
  const [status, setStatus] = useState<PdfStatus>();
  useEffect(() => {
    if (!isFollowed) return;
    let timer: ReturnType<typeof setTimeout>;
    let isCurrent = true;
    const poll = async (): Promise<void> => {
      const now = await ask().catch(() => undefined);
      if (!isCurrent) return;
      setStatus(now);
      if (now) timer = setTimeout(poll, POLL_MS);
    };
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [ask, isFollowed]);
  return status;
}

interface ControlsProps {
  url: string;
  status: PdfStatus | undefined;
  problem: Problem | undefined;
  /** Reads the PDF again. */
  choose(change: Partial<PdfChoices>): void;
  cancel(): void;
  pickFile(): void;
}

function ChoiceForm({
  name,
  value,
  choose,
}: { name: keyof PdfChoices; value: string } & Pick<ControlsProps, 'choose'>) {
  const isPassword = name === 'password';
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    choose({ [name]: new FormData(event.currentTarget as HTMLFormElement).get(name) });
  };
  return (
    <form class="pdf-row" onSubmit={submit}>
      <label for={`pdf-${name}`}>{t(isPassword ? 'pdfTabPassword' : 'pdfTabPages')}</label>
      <input
        class="input"
        id={`pdf-${name}`}
        name={name}
        type={(isPassword ? 'password' : 'text') as 'text'}
        ref={isPassword ? focus : undefined}
        defaultValue={value}
        placeholder={isPassword ? '' : t('pdfTabAllPages')}
        autocomplete="off"
      />
      <Button type="submit" id={`pdf-use-${name}`} kind={isPassword ? 'primary' : 'plain'}>
        {t(isPassword ? 'pdfTabUnlock' : 'pdfTabRead')}
      </Button>
    </form>
  );
}

function Remedy({ url, status, problem, choose, pickFile }: ControlsProps): ComponentChildren {
  const remedy = status?.progress ? undefined : remedyFor(problem?.code);
  const allow = (): void => void requestAccess({ urls: [url] }).then(() => choose({}));
  if (remedy === 'password') return <ChoiceForm key="password" name="password" value="" choose={choose} />;
  if (remedy === 'site')
    return (
      <Button id="pdf-allow" kind="primary" onClick={allow}>
        {t('pdfTabAllow', new URL(url).hostname)}
      </Button>
    );
  if (remedy === 'file')
    return (
      <Button id="pdf-pick" kind="primary" onClick={pickFile}>
        {t('pdfTabPick')}
      </Button>
    );
  return status && <ChoiceForm key="pages" name="pages" value={status.pages} choose={choose} />;
}

/** Progress with Cancel, the range of pages, and whatever the PDF needs before it can be read. */
export function PdfControls(props: ControlsProps): ComponentChildren {
  const { done = 0, total } = props.status?.progress ?? {};
  const label = total ? t('pdfTabReading', done, total) : t('pdfTabOpening');
  return (
    <>
      {total !== undefined && (
        <div class="pdf-row" id="pdf-progress">
          <div class="pdf-progress">
            <span class="hint">{label}</span>
            <Progress label={label} {...(total > 0 && { done, total })} />
          </div>
          <Button id="pdf-cancel" onClick={props.cancel}>
            {t('cancel')}
          </Button>
        </div>
      )}
      <Remedy {...props} />
    </>
  );
}
