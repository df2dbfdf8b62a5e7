import { execFile } from 'node:child_process';
import { chmod, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build, type InlineConfig } from 'vite';
import { projectRoot } from './extension.ts';
import { usedMessages } from './locales.ts';
import { notices } from './notices.ts';
import { pageScript } from './page-script.ts';
import { pdfjs } from './pdfjs.ts';

const entry = (path: string): string => join(projectRoot, 'src', path);
const shared: InlineConfig = { root: projectRoot, configFile: false, publicDir: false, logLevel: 'warn' };

const SCRIPTS = { 'winnow.iife.js': 'library/index.ts', 'winnow-clip.iife.js': 'library/clip-only.ts' };

/** The scripts for a page. Each defines the global `Winnow`. */
export async function buildScript(outDir = join(projectRoot, 'dist/lib')): Promise<void> {
  for (const [file, source] of Object.entries(SCRIPTS)) {
    const lib = { entry: entry(source), name: 'Winnow', fileName: () => file };
    await build({
      ...shared,
      plugins: [usedMessages(), notices()],
      build: { outDir, emptyOutDir: false, target: 'es2024', lib: { ...lib, formats: ['iife'] } },
    });
  }
}

/** ES modules, which leave dependencies to the package manager, and their types. */
export async function buildModules(outDir = join(projectRoot, 'dist/lib')): Promise<void> {
  await rm(join(outDir, 'chunks'), { recursive: true, force: true });
  await rm(join(outDir, 'types'), { recursive: true, force: true });
  const input = {
    index: entry('library/index.ts'),
    clip: entry('library/clip-only.ts'),
    node: entry('library/node/index.ts'),
    pdf: entry('library/pdf.ts'),
  };
  // The page filters share code with block filters that `clip` alone would load lazily.
  const checks = { ineffectiveDynamicImport: false };
  const output = { chunkFileNames: 'chunks/[name]-[hash].js' };
  await build({
    ...shared,
    plugins: [usedMessages(), pageScript(), pdfjs(), notices('chunks/LICENSES.txt')],
    // As dependencies, these would bring everyone 80 MB that is never used: a native canvas, a language model and more.
    ssr: { noExternal: ['pdfjs-dist', 'wink-bm25-text-search', 'wink-helpers', '@orama/stemmers'] },
    build: {
      outDir,
      emptyOutDir: false,
      ssr: true,
      ssrEmitAssets: true,
      target: 'es2024',
      rolldownOptions: { input, output, checks },
    },
  });
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  await promisify(execFile)(process.execPath, [
    tsc,
    '-p',
    entry('library/tsconfig.build.json'),
    '--outDir',
    join(outDir, 'types'),
  ]);
}

/** The command line with its dependencies inside: finding and loading their files would take longer than most clips. */
export async function buildCommand(outDir = join(projectRoot, 'dist/cli')): Promise<void> {
  const input = { winnow: entry('cli/launch.ts'), main: entry('cli/main.ts') };
  // Node 20 can start a script from its bytecode, but not an ES module.
  const output = { format: 'cjs', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' } as const;
  await build({
    ...shared,
    plugins: [usedMessages(), pageScript(), pdfjs(), notices()],
    // The model's runtime is large, and is installed only by those who use it.
    ssr: { noExternal: true, external: ['onnxruntime-web'] },
    build: {
      ssrEmitAssets: true,
      outDir,
      emptyOutDir: true,
      ssr: true,
      target: 'es2024',
      minify: true,
      rolldownOptions: { input, output },
    },
  });
  const command = join(outDir, 'winnow.js');
  await chmod(command, 0o755);
  await writeFile(join(outDir, 'package.json'), '{ "type": "commonjs" }\n');
  const env = { ...process.env, WINNOW_RECORD_BYTECODE: '1' };
  await promisify(execFile)(process.execPath, [command, join(import.meta.dirname, 'typical-page.html')], { env });
}
