import { tabClient } from '../../platform/messaging/tab.ts';
import type { PdfTabCalls } from './calls.ts';

export const pdfTab = tabClient<PdfTabCalls>('pdf');
