// Only the build reads this file. `?iife` has crxjs bundle each of these as one self-contained script. For the worker
// that means a quicker start: Chromium caches a classic script's code, and an `import()` in it runs only when called.
export const scripts = import.meta.glob(['./worker/main.ts', './content/entries/*.ts'], {
  query: '?iife',
  eager: true,
});
