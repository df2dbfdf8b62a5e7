import { WinnowError } from '../../page/problem.ts';
import type { PdfOptions } from '../../pdf/options.ts';
import { standInFor } from '../clip-page.ts';
import { withoutPasswords } from './address.ts';
import { parseMarkup } from './domino.ts';
import type { Resource } from './resource.ts';
import { define } from './tree.ts';

export interface PdfLoadOptions extends PdfOptions {
  /** Called while a PDF's password is missing or wrong, with the message that says which. Give nothing to give up. */
  askPassword?: ((message: string, url: string) => Promise<string | undefined>) | undefined;
}

/** An empty document that stands for a PDF, so that whatever takes a loaded page takes a PDF too. */
export async function openPdfDocument({ bytes, url: location }: Resource, options: PdfLoadOptions): Promise<Document> {
  const { readPdf } = await import('../../pdf/read-pdf.ts');
  const url = String(options.url ?? withoutPasswords(location?.href ?? ''));
  for (let { password } = options; ; ) {
    try {
      const page = await readPdf(bytes, { ...options, url, password });
      const document = parseMarkup('');
      define(document, 'contentType', 'application/pdf');
      return standInFor(page, document);
    } catch (error) {
      const isLocked = error instanceof WinnowError && ['pdf-password', 'pdf-wrong-password'].includes(error.code);
      password = isLocked ? await options.askPassword?.(error.message, url) : undefined;
      if (!password) throw error;
    }
  }
}
