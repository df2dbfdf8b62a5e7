import { build, type Plugin, type Rolldown } from 'vite';

/** One self-contained script that defines the global `name`. */
export async function bundle(entry: URL, name: string, plugins: Plugin[] = []): Promise<string> {
  const [result] = (await build({
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    plugins,
    build: { write: false, target: 'es2024', lib: { entry: entry.pathname, name, formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  return `${result?.output[0].code};globalThis.${name}=${name};undefined`;
}

/** The script that defines `Winnow`, built as it ships. */
export function bundleLibrary(): Promise<string> {
  return bundle(new URL('../../src/library/index.ts', import.meta.url), 'Winnow');
}
