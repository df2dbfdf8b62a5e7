import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?script';

/** Makes `import text from './module.ts?script'` give that module as one script for a page, which defines `winnow`. */
export function pageScript(): Plugin {
  return {
    name: 'winnow:page-script',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return undefined;
      const lib = { entry: id.slice(0, -SUFFIX.length), name: 'winnow', formats: ['iife' as const] };
      const built = await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        build: { write: false, target: 'es2024', lib },
      });
      return `export default ${JSON.stringify((built as Rolldown.RolldownOutput[])[0]?.output[0].code)};`;
    },
  };
}
