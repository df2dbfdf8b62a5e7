const MAX_NAME_BYTES = 120;
const MAX_DEPTH = 12;
/** What some file system refuses, or a terminal obeys. */
const UNSAFE = /[\p{C}<>:"/\\|?*#%\s]+/gu;
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
const PAGE_ENDING = /\.(?:[sx]?html?|php\d?|aspx?|jsp|md|txt|mht(?:ml)?|pdf)$/i;

function safeName(segment: string): string {
  const decoded = new URLSearchParams(`=${segment.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  const cut = Buffer.from(decoded.normalize().replace(UNSAFE, '-')).subarray(0, MAX_NAME_BYTES).toString();
  return cut.replace(/^[.-]+|[.\ufffd-]+$/g, '').replace(DEVICE, '$&_') || '_';
}

/** Gives each page a path of its own inside a folder, whatever its address holds. */
export class FileNames {
  private readonly taken = new Set<string>();

  /** Pages under `section` keep their place in it. The path has forward slashes. */
  claim(address: string, section?: string): string {
    const { pathname, search } = URL.canParse(address) ? new URL(address) : { pathname: '', search: '' };
    const root = section === undefined ? undefined : new URL(section).pathname;
    const isInside = root !== undefined && `${pathname}/`.startsWith(root);
    const steps = isInside ? pathname.slice(root.length).split('/') : pathname.split('/').filter(Boolean).slice(-1);
    const name = (steps.pop() ?? '').replace(PAGE_ENDING, '') || 'index';
    // No folder may have a name that a page's file could have.
    const folders = steps.slice(0, MAX_DEPTH).map((step) => safeName(step).replace(/\.md$/i, '$&_'));
    const stem = [...folders, safeName(name + search.replace(/[?&=]/g, '-'))].join('/');
    let path = `${stem}.md`;
    // Some file systems take no heed of case.
    for (let copy = 2; this.taken.has(path.toLowerCase()); copy++) path = `${stem}-${copy}.md`;
    this.taken.add(path.toLowerCase());
    return path;
  }
}
