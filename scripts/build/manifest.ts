import manifest from '../../manifest.json' with { type: 'json' };
import project from '../../package.json' with { type: 'json' };

export type Target = 'chrome' | 'firefox';

export const targets: Target[] = ['chrome', 'firefox'];

export const targetOf = { chromium: 'chrome', firefox: 'firefox' } as const;

export const firefoxId = 'winnow@winnow.extension';

export type Command = Exclude<keyof typeof manifest.commands, '_execute_action' | 'mark-selection' | 'copy-marks'>;

/** The keys that a command has on this system until the user changes them, such as `Alt+Q`. */
export function defaultKeys(command: Command): string {
  const keys = manifest.commands[command].suggested_key;
  return process.platform === 'darwin' ? keys.mac.replace('MacCtrl', 'Control') : keys.default;
}

/** Firefox has an event page where Chromium has a worker. */
export function backgroundFor(target: Target): { service_worker: string } | { scripts: string[] } {
  const script = manifest.background.service_worker.replace(/\.ts$/, '.js');
  return target === 'chrome' ? { service_worker: script } : { scripts: [script] };
}

/** manifest.json is written for Chromium. The background is left out, or crxjs would build it as modules. */
export function manifestFor(target: Target): object {
  const { background: _, minimum_chrome_version, ...shared } = { ...manifest, version: project.version };
  if (target === 'chrome') return { ...shared, minimum_chrome_version };
  return {
    ...shared,
    action: { ...manifest.action, default_area: 'navbar' },
    permissions: manifest.permissions.filter((permission) => permission !== 'offscreen'),
    // Asked for only to follow links from a tab in a container.
    optional_permissions: [...manifest.optional_permissions, 'cookies'],
    browser_specific_settings: {
      gecko: {
        id: firefoxId,
        strict_min_version: '140.0',
        data_collection_permissions: { required: ['none'], optional: ['websiteContent', 'browsingActivity'] },
      },
    },
  };
}
