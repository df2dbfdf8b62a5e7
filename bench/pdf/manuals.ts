import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Blocks, blocksOf } from './score.ts';

/** A manual that Debian ships as both PDF and HTML. Paths are under /usr/share, and the HTML's name is a pattern. */
export interface Manual {
  packages: string;
  producer: string;
  pdf: string;
  html: string;
  /** Set aside until the layout rules were written. */
  isHeldOut?: boolean;
}

/** Where packages were unpacked with `dpkg -x`, if they are not installed. */
const SHARE = join(process.env.WINNOW_MANUALS ?? '/', 'usr/share');

const manual = (packages: string, producer: string, pdf: string, html: string): Manual => ({
  packages,
  producer,
  pdf,
  html,
});

const TUNED: Manual[] = [
  manual('r-doc-pdf r-doc-html', 'Texinfo', 'R/doc/manual/R-intro.pdf', 'R/doc/manual/R-intro.html'),
  manual('r-doc-pdf r-doc-html', 'Texinfo', 'R/doc/manual/R-exts.pdf', 'R/doc/manual/R-exts.html'),
  manual('gnuplot-doc', 'LaTeX', 'doc/gnuplot/gnuplot.pdf', 'doc/gnuplot/htmldocs/node*.html'),
  manual('zsh-doc', 'Texinfo', 'doc/zsh-common/zsh.pdf', 'doc/zsh-common/html/(?!FAQ|zsh_|index)*.html'),
  manual(
    'developers-reference',
    'Sphinx',
    'developers-reference/developers-reference.pdf',
    'developers-reference/developers-reference.html',
  ),
  manual(
    'debian-reference-zh-cn',
    'dblatex',
    'debian-reference/debian-reference.zh-cn.pdf',
    'debian-reference/*.zh-cn.html',
  ),
  manual('debian-policy', 'Sphinx', 'doc/debian-policy/policy.pdf.gz', 'doc/debian-policy/policy.html/*-*.html'),
  manual('maint-guide-ru', 'dblatex', 'doc/maint-guide-ru/maint-guide.ru.pdf', 'doc/maint-guide-ru/html/*.html'),
  manual('valgrind', 'DocBook FO', 'doc/valgrind/valgrind_manual.pdf.gz', 'doc/valgrind/html/*.html'),
  manual('bash-doc', 'groff', 'doc/bash/bash.pdf', 'doc/bash/bash.html'),
  manual('bash-doc', 'Texinfo', 'doc/bash/bashref.pdf', 'doc/bash/bashref.html'),
  manual('debmake-doc', 'dblatex', 'doc/debmake-doc/debmake-doc.ja.pdf', 'doc/debmake-doc/html/*.ja.html'),
];

const HELD_OUT: Manual[] = [
  manual('nettle-dev', 'Texinfo', 'doc/nettle-dev/nettle.pdf.gz', 'doc/nettle-dev/nettle.html'),
  manual('cvs', 'Texinfo', 'doc/cvs/cvs.pdf', 'doc/cvs/cvs.html'),
  manual('bzip2-doc', 'DocBook', 'doc/bzip2/manual.pdf.gz', 'doc/bzip2/manual.html'),
  manual('debian-policy', 'DocBook FO', 'doc/debian-policy/fhs/fhs-3.0.pdf.gz', 'doc/debian-policy/fhs/fhs-3.0.html'),
  manual('debian-faq', 'dblatex', 'doc/debian/FAQ/debian-faq.en.pdf.gz', 'doc/debian/FAQ/*.en.html'),
  manual('debmake-doc', 'dblatex', 'doc/debmake-doc/debmake-doc.ru.pdf', 'doc/debmake-doc/html/*.ru.html'),
  manual('fontconfig', 'JadeTeX', 'doc/fontconfig/fontconfig-user.pdf.gz', 'doc/fontconfig/fontconfig-user.html'),
];

/** Over 2,000 pages, and only timed. */
export const LONG_MANUAL = manual('r-doc-pdf', 'LaTeX', 'R/doc/manual/fullrefman.pdf', 'R/doc/manual/none');

export const MANUALS = [...TUNED, ...HELD_OUT.map((each) => ({ ...each, isHeldOut: true }))];

export const nameOf = ({ pdf }: Manual): string => basename(pdf).replace(/\.pdf.*/, '');
export const isInstalled = ({ pdf, html }: Manual): boolean =>
  [pdf, dirname(html)].every((path) => existsSync(join(SHARE, path)));

export function pdfOf({ pdf }: Manual): Buffer {
  const bytes = readFileSync(join(SHARE, pdf));
  return pdf.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

export function referenceOf({ html }: Manual): Blocks {
  const folder = join(SHARE, dirname(html));
  const pattern = new RegExp(`^${basename(html).replaceAll('*', '.*')}$`);
  const pages = readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'));
  // A page that only redirects is no part of the manual.
  const shown = pages.filter((page) => !/http-equiv=.?refresh/i.test(page)).join('');
  // LaTeX2HTML leaves numbered stubs for formulas, and DocBook's print names a section by its number alone.
  return blocksOf(shown.replace(/(?:\d+#)+\d+/g, ' ').replace(/(<a class="xref"[^>]*>[^<“«「]*)[“«「][^<]*/g, '$1'));
}
