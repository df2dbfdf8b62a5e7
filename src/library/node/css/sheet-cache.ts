import { WinnowError } from '../../../page/problem.ts';
import type { Sheet } from './page-sheets.ts';

const MAX_CACHED = 64;
/** Asking again would give the same answer. */
const LASTING = /^(?:http-error|not-loaded|private-address|unreadable-file)$/;

/** The sheets that were last used. The pages of a site share theirs, so each is downloaded and parsed once. */
export class SheetCache {
  private readonly sheets = new Map<string, Promise<Sheet>>();

  get(key: string, load: () => Promise<Sheet>): Promise<Sheet> {
    const sheet =
      this.sheets.get(key) ??
      load().catch((error) => {
        if (!(error instanceof WinnowError && LASTING.test(error.code))) this.sheets.delete(key);
        throw error;
      });
    this.sheets.delete(key);
    this.sheets.set(key, sheet);
    if (this.sheets.size > MAX_CACHED) this.sheets.delete(this.sheets.keys().next().value as string);
    return sheet;
  }
}
