import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export type BrowserName = 'chromium' | 'firefox';

interface Whereabouts {
  /** The environment variable that names it. */
  setting: string;
  commands: string[];
  applications: string[];
}

const programFiles = process.env.PROGRAMFILES ?? 'C:\\Program Files';

export const whereabouts: Record<BrowserName, Whereabouts> = {
  chromium: {
    setting: 'WINNOW_CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'],
    applications: [
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
      join(programFiles, 'Google', 'Chrome', 'Application', 'chrome.exe'),
      join(`${programFiles} (x86)`, 'Microsoft', 'Edge', 'Application', 'msedge.exe'),
    ],
  },
  firefox: {
    setting: 'WINNOW_FIREFOX',
    commands: ['firefox', 'firefox-esr'],
    applications: [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      join(programFiles, 'Mozilla Firefox', 'firefox.exe'),
    ],
  },
};

export function findCommand(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, command)).find(existsSync);
}

/** The browser named by its setting, else the one on the PATH or in its usual folder. */
export function findInstalled(name: BrowserName): string | undefined {
  const { setting, commands, applications } = whereabouts[name];
  const chosen = process.env[setting];
  if (!chosen) return commands.map(findCommand).find(Boolean) ?? applications.find(existsSync);
  const path = existsSync(chosen) ? chosen : findCommand(chosen);
  if (!path) throw new Error(`${setting} is set to "${chosen}", which does not exist.`);
  return path;
}

/** Chromium refuses to start as root with its sandbox on. */
export const sandboxFlags = (): string[] => (process.getuid?.() === 0 ? ['--no-sandbox'] : []);
