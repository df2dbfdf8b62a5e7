export interface PdfOptions {
  /** The file's address. Its name is the title of a PDF that has none. */
  url?: string | URL | undefined;
  /** Such as `1-5, 8, 12-`, counted from 1. The default is every page. */
  pages?: string | undefined;
  password?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Called before the first page and after each. */
  onProgress?: ((donePages: number, totalPages: number) => void) | undefined;
}
