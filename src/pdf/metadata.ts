import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { oneLine } from '../capture/clean-text.ts';
import type { Metadata } from '../page/page.ts';

const MAX_CHARS = 500;
/** What programs write when the author has given nothing. */
const NO_TITLE =
  /^(?:untitled\b.*|(?:document|presentation|slide) ?\d*|powerpoint presentation|title|no title|about:blank|\(anonymous\)|microsoft \w+ - .*|.*\.(?:docx?|pptx?|xlsx?|odt|rtf|txt|tex|dvi|e?ps|pdf|indd|qxd|html?))$/i;
const NO_VALUE = /^\(?(?:anonymous|unknown|unspecified|user|admin(?:istrator)?|owner)\)?$/i;

/** The day of a date as PDF writes it, or as XMP does. */
function dayOf(written: string): string | undefined {
  const [, year, month, day] = /^(?:D:)?(\d{4})-?(\d\d)-?(\d\d)/.exec(written) ?? [];
  const date = `${year}-${month}-${day}`;
  return Number(year) > 1970 && !Number.isNaN(Date.parse(date)) ? date : undefined;
}

function fileNameOf(url: string): string {
  const name = URL.canParse(url) ? (new URL(url).pathname.split('/').at(-1) ?? '') : '';
  // As a query's value, a name with a stray % is decoded as far as it can be.
  return oneLine(new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name')).replace(
    /\.pdf$/i,
    '',
  );
}

/** What the file says of itself. Without a title, it has the one on its first page, or else its name. */
export async function metadataOf(
  pdf: PDFDocumentProxy,
  url: string,
  shownTitle: string | undefined,
): Promise<Metadata> {
  const { info, metadata: xmp } = (await pdf.getMetadata().catch(() => undefined)) ?? {};
  const field = (key: string, xmpKey: string, placeholder = NO_VALUE): string =>
    [(info as Record<string, unknown> | undefined)?.[key], xmp?.get(xmpKey)]
      .map((value) => oneLine(Array.isArray(value) ? value.join(', ') : typeof value === 'string' ? value : ''))
      .find((value) => value && value.length <= MAX_CHARS && !placeholder.test(value)) ?? '';
  const language = field('Language', 'dc:language');
  const optional = {
    author: field('Author', 'dc:creator'),
    published: dayOf(field('CreationDate', 'xmp:createdate')),
    modified: dayOf(field('ModDate', 'xmp:modifydate')),
    language: /^[a-z]{2,3}(?:-[a-z\d]+)*$/i.test(language) && language,
    description: field('Subject', 'dc:description'),
  };
  return {
    title: field('Title', 'dc:title', NO_TITLE) || shownTitle || fileNameOf(url),
    url,
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
  };
}

/** Such a form's one page only asks for another viewer. */
export async function isXfaForm(pdf: PDFDocumentProxy): Promise<boolean> {
  const info = (await pdf.getMetadata().catch(() => undefined))?.info as Record<string, unknown> | undefined;
  return pdf.numPages === 1 && !!info?.IsXFAPresent && !info.IsAcroFormPresent;
}
