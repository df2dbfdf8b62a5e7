import { getDocument, type PDFDocumentProxy, PDFWorker, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { WorkerMessageHandler } from 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import type { Pace } from '../page/pace.ts';
import { Port } from './port.ts';

/** Only some Chinese, Japanese and Korean fonts need these, so they load on first use. */
class CMapReader {
  async fetch({ name }: { name: string }): Promise<{ cMapData: Uint8Array; isCompressed: boolean }> {
    return { cMapData: (await import('./cmaps.ts')).cMapNamed(name), isCompressed: true };
  }
}

export interface OpenPdf {
  pdf: PDFDocumentProxy;
  port: Port;
  close(): Promise<void>;
}

/** Opens a file for its text alone: no picture is decoded, no font is installed, and no script is run. */
export async function openPdf(data: Uint8Array, password: string | undefined, pace: Pace): Promise<OpenPdf> {
  const port = new Port(pace);
  const verbosity = VerbosityLevel.ERRORS;
  const worker = PDFWorker.create({ port: port as unknown as Worker, verbosity });
  WorkerMessageHandler.initializeFromPort(port);
  const task = getDocument({
    data,
    password,
    worker,
    verbosity,
    CMapReaderFactory: CMapReader,
    maxImageSize: 0,
    disableFontFace: true,
    useSystemFonts: false,
    useWorkerFetch: false,
    useWasm: false,
    isEvalSupported: false,
  });
  const close = (): Promise<void> => task.destroy().finally(() => worker.destroy());
  try {
    return { pdf: await task.promise, port, close };
  } catch (error) {
    await close();
    throw error;
  }
}
