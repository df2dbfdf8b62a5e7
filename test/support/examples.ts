/** The programs in a page of the docs. The comments in each are what it prints. */
export function examplesIn(markdown: string): { code: string; prints: string }[] {
  return [...markdown.matchAll(/^```js\n(.*?)^```/gms)].map(([, code = '']) => ({
    code,
    prints: [...code.matchAll(/^\/\/ ?(.*)/gm)].map(([, line]) => `${line}\n`).join(''),
  }));
}
