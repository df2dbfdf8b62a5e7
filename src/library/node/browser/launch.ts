import type { Browser } from 'puppeteer-core';
import { WinnowError } from '../../../page/problem.ts';
import { type BrowserName, findInstalled, sandboxFlags, whereabouts } from './installed.ts';

const START_MS = 120_000;

function refuse(message: string): never {
  throw new WinnowError('no-browser', message);
}

/** One that a setting names comes first. */
function choose(): [BrowserName, string] {
  const names: BrowserName[] = ['chromium', 'firefox'];
  for (const name of [...names.filter((each) => process.env[whereabouts[each].setting]), ...names]) {
    const path = findInstalled(name);
    if (path) return [name, path];
  }
  return refuse(
    'No browser was found. Install Chrome, Chromium, Edge or Firefox, or set WINNOW_CHROMIUM or WINNOW_FIREFOX to its path.',
  );
}

/** Starts an installed browser with no window, and a profile that is deleted when it closes. */
export async function launch(): Promise<Browser> {
  const [name, executablePath] = choose();
  const driver = await import('puppeteer-core').catch(() =>
    refuse('To render pages in a browser, run: npm install puppeteer-core@24'),
  );
  const own =
    name === 'firefox'
      ? { browser: name }
      : {
          pipe: true,
          args: [...sandboxFlags(), '--disable-component-update'],
          downloadBehavior: { policy: 'deny' as const },
        };
  return driver
    .launch({ executablePath, timeout: START_MS, defaultViewport: { width: 1280, height: 800 }, ...own })
    .catch((error: Error) => refuse(`${executablePath} did not start: ${error.message.trim().split('\n', 1)[0]}`));
}
