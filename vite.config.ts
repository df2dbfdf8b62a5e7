import { join } from 'node:path';
import { type CrxPlugin, crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import { finishInjectedScripts } from './scripts/build/injected.ts';
import { localModelThread } from './scripts/build/local-model.ts';
import { browserMessages, locales } from './scripts/build/locales.ts';
import { backgroundFor, manifestFor, type Target } from './scripts/build/manifest.ts';
import { notices } from './scripts/build/notices.ts';
import { pdfjs } from './scripts/build/pdfjs.ts';
import { popupChunk } from './scripts/build/popup-chunk.ts';

const polyfill = join(import.meta.dirname, 'src/extension/platform/polyfill.ts');

/** crxjs leaves a module copy of each self-contained script, which nothing loads, and the chunks that only those import. */
function dropModuleCopies(bundle: Parameters<NonNullable<CrxPlugin['renderCrxManifest']>>[1]): void {
  const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
  const used = new Set(chunks.filter((chunk) => chunk.isEntry && chunk.facadeModuleId?.endsWith('.html')));
  for (const { imports, dynamicImports } of used) {
    for (const chunk of chunks) if ([...imports, ...dynamicImports].includes(chunk.fileName)) used.add(chunk);
  }
  for (const chunk of chunks) if (!used.has(chunk)) delete bundle[chunk.fileName];
}

function finishManifest(target: Target): CrxPlugin {
  return {
    name: 'winnow:finish-manifest',
    enforce: 'post',
    // crxjs lists injected scripts as web-accessible, which would let any page detect the extension.
    renderCrxManifest({ web_accessible_resources: _, ...manifest }, bundle) {
      dropModuleCopies(bundle);
      return { ...manifest, background: backgroundFor(target) };
    },
  };
}

/** `--mode firefox` builds for Firefox; any other mode, for Chromium. */
export default defineConfig(({ mode }) => {
  const target = mode === 'firefox' ? 'firefox' : 'chrome';
  const pages =
    target === 'chrome'
      ? ['tabs', 'follow', 'history', 'pdf', 'welcome', 'offscreen']
      : ['tabs', 'follow', 'history', 'pdf', 'welcome'];
  return {
    plugins: [
      crx({ manifest: manifestFor(target) as ManifestV3Export, browser: target }),
      finishManifest(target),
      locales(),
      pdfjs(),
      notices(),
      finishInjectedScripts(),
      localModelThread(),
    ],
    resolve: { alias: [{ find: /^webextension-polyfill$/, replacement: polyfill }, browserMessages] },
    define: { 'import.meta.env.FIREFOX': target === 'firefox' },
    build: {
      outDir: `dist/${target}`,
      target: ['chrome127', 'firefox140'],
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: { codeSplitting: { groups: [popupChunk] } },
        input: ['src/extension/scripts.ts', ...pages.map((page) => `src/extension/pages/${page}/index.html`)],
      },
    },
  };
});
