import { render } from 'preact';
import type { ModuleName } from '../../content/host.ts';
import { start } from '../../content/start.ts';
import type { Toast } from '../../content/toast.ts';
import { pdfWorker } from '../../features/pdf/calls.ts';
import { PdfPage } from '../../features/pdf/page.tsx';
import { standInAt } from '../../platform/stand-in.ts';
import '../../features/pdf/page.css';

/** Browsers inject nothing into an extension's own pages. */
function inject(name: ModuleName): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const src = `/src/extension/content/entries/${name}.js`;
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

function atToolbar({ tone, message, details }: Toast): () => void {
  if (tone !== 'progress') pdfWorker.notify({ tone, message, details }).catch(() => undefined);
  return () => undefined;
}

const isHidden = standInAt()?.tabId !== undefined;
const host = start(isHidden ? { inject, toast: atToolbar } : { inject });
if (host && !isHidden) render(<PdfPage host={host} />, document.body);
