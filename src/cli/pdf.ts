import { openSync } from 'node:fs';
import type { PdfLoadOptions } from '../library/node/pdf.ts';
import { WinnowError } from '../page/problem.ts';
import { parsePageRanges } from '../pdf/page-range.ts';
import { tell } from './messages.ts';

/** The keyboard, even when standard input is the PDF. */
const KEYBOARD = process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty';
const CLEAR_LINE = '\r\x1b[K';

/** Reads a line without showing it. */
async function readSecret(): Promise<string | undefined> {
  const { createInterface } = process.getBuiltinModule('node:readline/promises');
  const { ReadStream } = process.getBuiltinModule('node:tty');
  const input = new ReadStream(openSync(KEYBOARD, 'r+'));
  const lines = createInterface({ input, terminal: true });
  lines.on('SIGINT', () => {
    lines.close();
    process.kill(process.pid, 'SIGINT');
  });
  process.stderr.write('Password: ');
  try {
    for await (const line of lines) return line;
    return undefined;
  } finally {
    process.stderr.write('\n');
    lines.close();
    input.destroy();
  }
}

function passwordAsker(): NonNullable<PdfLoadOptions['askPassword']> {
  // Several files may be locked, and there is one keyboard.
  let turn: Promise<string | undefined> = Promise.resolve(undefined);
  return (message, url) => {
    turn = turn.then(() => {
      tell(url ? `${url}: ${message}` : message);
      return readSecret().catch(() => undefined);
    });
    return turn;
  };
}

function refuseWithHint(message: string): never {
  throw new WinnowError('pdf-password', `${message} Give it with --password, or in WINNOW_PDF_PASSWORD.`);
}

function showProgress(done: number, total: number): void {
  process.stderr.write(done < total ? `${CLEAR_LINE}Reading page ${done + 1} of ${total}` : CLEAR_LINE);
}

/** Throws for a range that is not one, before any input is read. */
export function pdfOptionsOf({
  pages,
  password = process.env.WINNOW_PDF_PASSWORD,
  quiet,
}: {
  pages?: string;
  password?: string;
  quiet?: boolean;
}): PdfLoadOptions {
  parsePageRanges(pages ?? '');
  return {
    pages,
    password,
    askPassword: process.stderr.isTTY ? passwordAsker() : password ? undefined : refuseWithHint,
    onProgress: process.stderr.isTTY && !quiet ? showProgress : undefined,
  };
}
