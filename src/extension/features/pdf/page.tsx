import type { ComponentChildren } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../page/problem.ts';
import { MAX_PDF_BYTES, pdfTooLarge } from '../../../pdf/limits.ts';
import type { Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import { toProblem } from '../../platform/notice.ts';
import { pageAddress } from '../../platform/stand-in.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import { type Handover, pdfWorker } from './calls.ts';
import type { PdfSource } from './content.ts';
import { PdfControls, useStatus } from './controls.tsx';
import { remedyFor } from './remedy.ts';

function fileName(): string {
  const name = URL.parse(pageAddress())?.pathname.split('/').at(-1) ?? '';
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? '';
}

/** Marks and notes go by the address, so another file than the tab's gets one of its own. */
async function take(file: File, pdf: PdfSource): Promise<undefined> {
  if (file.size > MAX_PDF_BYTES) throw pdfTooLarge();
  const url = `file:///${encodeURIComponent(file.name)}`;
  if (file.name !== fileName()) history.replaceState(null, '', `?${new URLSearchParams({ url })}`);
  pdf.choose({ pages: '', password: '' }, new Uint8Array(await file.arrayBuffer()));
}

async function takeOver(pdf: PdfSource): Promise<Handover['recipe'] | undefined> {
  const handover = await pdfWorker.takeHandover();
  pdf.choose(handover?.choices ?? {});
  return handover?.recipe;
}

/** What lies under the reader view in our own tab for a PDF: whatever it takes to get the file read. */
export function PdfPage({ host }: { host: Host }): ComponentChildren {
  const [problem, setProblem] = useState<Problem>();
  const [isRead, setRead] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const status = useStatus(
    useCallback(async () => (await host.load('pdf')).status(), [host]),
    !isRead,
  );

  const show = useCallback(
    async (prepare: (pdf: PdfSource) => Promise<Handover['recipe'] | undefined>): Promise<void> => {
      const shown = new AbortController();
      setProblem(undefined);
      setRead(false);
      try {
        const recipe = await prepare(await host.load('pdf'));
        // A query lasts only while something holds the session.
        host.session.hold(shown.signal);
        document.title = (await host.session.update(recipe ?? {})).page.metadata.title || fileName();
        await (await host.load('reader')).step(1);
        setRead(true);
      } catch (error) {
        setProblem(toProblem(error));
      } finally {
        shown.abort();
      }
    },
    [host],
  );
  useEffect(() => void show(takeOver), [show]);

  const pick = (file: File | undefined): void => void (file && show((pdf) => take(file, pdf)));
  useEffect(() => {
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      pick(event.dataTransfer?.files[0]);
    };
  });

  const tone = remedyFor(problem?.code) || problem?.code === 'cancelled' ? 'info' : 'error';
  return (
    <main>
      <h1>
        <Logo size={28} />
        {fileName() || t('extensionName')}
      </h1>
      <NoticeBox notice={problem && { tone, message: problem.message }} />
      <PdfControls
        url={pageAddress()}
        status={status && isRead ? { pages: status.pages } : status}
        problem={problem}
        choose={(change) => show(async (pdf) => void pdf.choose(change))}
        cancel={() => host.load('pdf').then((pdf) => pdf.cancel())}
        pickFile={() => picker.current?.click()}
      />
      {isRead && (
        <Button id="open-reader" kind="primary" icon={icons.reader} onClick={() => show(async () => undefined)}>
          {t('readerTitle')}
        </Button>
      )}
      <input
        ref={picker}
        type="file"
        accept=".pdf,application/pdf"
        hidden
        onChange={(event) => pick(event.currentTarget.files?.[0])}
      />
    </main>
  );
}
