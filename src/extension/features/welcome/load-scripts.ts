const entries = Object.keys(import.meta.glob('/src/extension/content/entries/*.ts'));

function loadScript(entry: string): Promise<unknown> {
  const script = document.createElement('script');
  script.src = entry.replace(/\.ts$/, '.js');
  return new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  });
}

/**
 * Browsers inject nothing into an extension's own page, so this one loads the scripts that a web page would be given.
 * The shortcuts, the menus and the popup then reach it as they reach any tab.
 */
export async function loadContentScripts(): Promise<void> {
  const isCore = (entry: string): boolean => entry.endsWith('/core.ts');
  await Promise.all(entries.filter(isCore).map(loadScript));
  await Promise.all(entries.filter((entry) => !isCore(entry)).map(loadScript));
}
