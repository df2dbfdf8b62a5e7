import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type BrowserName, findCommand, findInstalled, whereabouts } from '../../src/library/node/browser/installed.ts';

export { type BrowserName, findInstalled };

export const browserNames: BrowserName[] = ['chromium', 'firefox'];

const debianPackages: Record<BrowserName, string> = { chromium: 'chromium', firefox: 'firefox-esr' };

/** Whether apt could install the packages. Users other than root go through sudo. */
export function installWithApt(packages: string[]): boolean {
  if (!findCommand('apt-get')) return false;
  console.error(`Installing ${packages.join(', ')} with apt…`);
  const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=300'];
  const [command = '', ...prefix] = process.getuid?.() === 0 ? apt : ['sudo', ...apt];
  const run = (...rest: string[]): boolean =>
    spawnSync(command, [...prefix, ...rest], { stdio: ['inherit', 'ignore', 'inherit'] }).status === 0;
  run('update');
  return run('install', '-y', '--no-install-recommends', ...packages);
}

/** Installs the commands that the machine lacks. Each is given with its Debian package. */
export function requireCommands(packages: Record<string, string>): void {
  const missing = Object.entries(packages).flatMap(([command, name]) => (findCommand(command) ? [] : name));
  if (missing.length > 0 && !installWithApt(missing)) throw new Error(`Install ${missing.join(', ')}, and try again.`);
}

/** Where apt does not serve, the maker's own build goes into the project's cache. */
async function download(name: BrowserName): Promise<string> {
  const { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import(
    '@puppeteer/browsers'
  );
  const browser = name === 'chromium' ? Browser.CHROME : Browser.FIREFOX;
  const cacheDir = join(import.meta.dirname, '../../.cache/browsers');
  const cached = (await getInstalledBrowsers({ cacheDir })).find((each) => each.browser === browser);
  if (cached) return cached.executablePath;
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('there is no build for this platform');
  console.error(`Downloading ${name} into ${cacheDir}…`);
  const buildId = await resolveBuildId(browser, platform, 'stable');
  return (await install({ browser, buildId, cacheDir })).executablePath;
}

/** The path of the browser, which is installed first if the machine has none. */
export async function findBrowser(name: BrowserName): Promise<string> {
  const { setting } = whereabouts[name];
  const found = findInstalled(name) ?? (installWithApt([debianPackages[name]]) ? findInstalled(name) : undefined);
  if (found) return found;
  return download(name).catch((error: Error) => {
    throw new Error(`Could not get ${name} (${error.message}). Install it, or set ${setting} to its path.`);
  });
}
