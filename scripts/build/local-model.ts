import { join } from 'node:path';
import { build, type Plugin } from 'vite';
import { projectRoot } from './extension.ts';
import { browserMessages } from './locales.ts';
import { notices } from './notices.ts';

/** Builds the model's thread, with its runtime and their licences, into a folder that nothing else loads. */
export function localModelThread(): Plugin {
  return {
    name: 'winnow:local-model',
    async writeBundle({ dir = '' }) {
      await build({
        root: projectRoot,
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        base: '/local-model/',
        plugins: [notices()],
        resolve: { alias: [browserMessages] },
        build: {
          outDir: join(dir, 'local-model'),
          target: ['chrome127', 'firefox140'],
          modulePreload: false,
          reportCompressedSize: false,
          rolldownOptions: {
            input: join(projectRoot, 'src/extension/features/models/local/thread.ts'),
            output: { entryFileNames: 'thread.js', assetFileNames: '[name][extname]' },
          },
        },
      });
    },
  };
}
