import { render } from 'preact';
import { start } from '../../content/start.ts';
import type { Toast } from '../../content/toast.ts';
import { pdfWorker } from '../../features/pdf/calls.ts';
import { PdfPage } from '../../features/pdf/page.tsx';
import { setUpPage } from '../../platform/i18n.ts';
import { standInAt } from '../../platform/stand-in.ts';
import '../../features/pdf/page.css';

function atToolbar({ tone, message, details }: Toast): () => void {
  if (tone !== 'progress') pdfWorker.notify({ tone, message, details }).catch(() => undefined);
  return () => undefined;
}

setUpPage();
const isHidden = standInAt()?.tabId !== undefined;
const host = start(isHidden ? atToolbar : undefined);
if (host && !isHidden) render(<PdfPage host={host} />, document.body);
