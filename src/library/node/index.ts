import { enableLocalProvider } from './provide-model.ts';

export { type Crawl, crawl } from '../../crawl/crawl.ts';
export { writeFolder } from '../../crawl/folder.ts';
export type { CrawlOptions, CrawlResult } from '../../crawl/run.ts';
export { clipPdf, type PdfOptions } from '../pdf.ts';
export { type LoadOptions, loadPage } from './load.ts';
export { type ParseOptions, parseHtml } from './parse.ts';
export { isPublicAddress } from './public-address.ts';
export { type ReaderOptions, readPage } from './reader.ts';

enableLocalProvider();
