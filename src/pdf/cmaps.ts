/** Adobe's character maps as data URLs, so that any host or bundler has them without a network or a path. */
const files = import.meta.glob<string>('/node_modules/pdfjs-dist/cmaps/*.bcmap', {
  query: '?url&inline',
  import: 'default',
  eager: true,
  exhaustive: true,
});

export function cMapNamed(name: string): Uint8Array {
  const url = files[`/node_modules/pdfjs-dist/cmaps/${name}.bcmap`];
  if (!url) throw new Error(`There is no character map named ${name}.`);
  return Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (char) => char.charCodeAt(0));
}
