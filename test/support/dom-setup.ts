import type { TestProject } from 'vitest/node';
import { bundleLibrary } from '../../bench/extraction/bundle.ts';
import { findBrowser } from '../../scripts/browser/find.ts';

declare module 'vitest' {
  export interface ProvidedContext {
    /** The script that defines `Winnow`. */
    library: string;
  }
}

/** Once for all the files. Those that start together would otherwise each try to install the browser. */
export async function setup(project: TestProject): Promise<void> {
  await findBrowser('chromium');
  project.provide('library', await bundleLibrary());
}
