import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { pdfjs } from './scripts/build/pdfjs.ts';

/** These build or download something large on their first run. */
const SLOW = {
  unit: ['test/unit/providers/local.test.ts', 'test/unit/cli/install.test.ts'],
  e2e: ['test/e2e/{live,local-model,notes-joplin,upgrade}.test.ts'],
};

/** The quick run takes these through both browsers. The others go through Chromium, and through Firefox in the slow run. */
const IN_BOTH_BROWSERS = ['test/e2e/{build,copy,popup,reader,welcome}.test.ts'];

const inBrowser = { testTimeout: 120_000, hookTimeout: 300_000, expect: { poll: { timeout: 30_000, interval: 50 } } };

const unit = { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 };
const dom = {
  name: 'dom',
  include: ['test/dom/**/*.test.ts'],
  globalSetup: 'test/support/dom-setup.ts',
  ...inBrowser,
};
const e2e = {
  name: 'e2e',
  include: ['test/e2e/**/*.test.ts'],
  globalSetup: 'test/support/global-setup.ts',
  ...inBrowser,
};

function restIn(browser: string) {
  const exclude = [...SLOW.e2e, ...IN_BOTH_BROWSERS];
  const isWanted = (process.env.WINNOW_BROWSERS ?? browser).includes(browser);
  return isWanted ? [{ ...e2e, name: `e2e-${browser}`, exclude, env: { WINNOW_BROWSERS: browser } }] : [];
}

/** `--mode quick` and `--mode slow` share the tests between them. With no mode, every file can be run by its name. */
const suites: Record<string, TestProjectInlineConfiguration['test'][]> = {
  quick: [{ ...unit, exclude: SLOW.unit }, dom, { ...e2e, include: IN_BOTH_BROWSERS }, ...restIn('chromium')],
  slow: [{ ...unit, include: SLOW.unit }, { ...e2e, include: SLOW.e2e }, ...restIn('firefox')],
};

export default defineConfig(({ mode }) => ({
  test: {
    // Browser tests mostly wait, so two files at once fit even on two cores.
    maxWorkers: 2,
    projects: (suites[mode] ?? [unit, dom, e2e]).map((test) => ({
      // pdf.js is tested as it is built.
      plugins: [pdfjs()],
      test: { ...test, server: { deps: { inline: ['pdfjs-dist'] } } },
    })),
  },
}));
