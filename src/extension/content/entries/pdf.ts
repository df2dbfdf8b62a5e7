import { PdfSource } from '../../features/pdf/content.ts';
import { provide } from '../host.ts';

provide('pdf', (host) => new PdfSource(host));
