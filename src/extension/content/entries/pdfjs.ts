import { readPdf } from '../../../pdf/read-pdf.ts';
import { provide } from '../host.ts';

provide('pdfjs', () => ({ readPdf }));
