import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Sample } from '../extraction/samples.ts';

/** A Debian package, where it installs its pages, and the elements that hold each page's text. */
export interface Manual {
  name: string;
  folders: string[];
  content: string;
  /** The site's own furniture inside `content`. */
  furniture?: string;
  /** Never trained on. */
  isHeldOut?: boolean;
}

const PAGES_EACH = 18;
/** Smaller pages only redirect. */
const MIN_PAGE_BYTES = 1500;
const MAX_PAGE_BYTES = 300_000;
const DOC = '/usr/share/doc';
const DOCBOOK = 'body > div:not(.navheader, .navfooter, #banner)';
const inLanguages = (path: string, languages: string): string[] =>
  languages.split(' ').map((language) => path.replace('*', language));

export const MANUALS: Manual[] = [
  {
    name: 'python3.11-doc',
    folders: inLanguages(`${DOC}/python3.11/html/*`, 'library tutorial c-api'),
    content: 'div.body',
  },
  { name: 'postgresql-doc-15', folders: [`${DOC}/postgresql-doc-15/html`], content: DOCBOOK },
  { name: 'git-doc', folders: [`${DOC}/git-doc`], content: '#header, #content' },
  {
    name: 'debian-handbook',
    folders: inLanguages(`${DOC}/debian-handbook/html/*`, 'en-US ru-RU zh-CN ar-MA fr-FR'),
    content: DOCBOOK,
  },
  {
    name: 'libcommons-lang3-java-doc',
    folders: [`${DOC}/libcommons-lang3-java/api/org/apache/commons/lang3`],
    content: 'main',
  },
  { name: 'libglib2.0-doc', folders: ['/usr/share/gtk-doc/html/gio'], content: 'body > div:not(.footer)' },
  {
    name: 'apache2-doc',
    folders: inLanguages(`${DOC}/apache2-doc/manual/*/mod`, 'en ja tr'),
    content: '#page-content',
    furniture: '#quickview, .toplang',
  },
  {
    name: 'python-django-doc',
    folders: inLanguages(`${DOC}/python-django-doc/html/*`, 'ref topics howto'),
    content: '#yui-main',
  },
  { name: 'libfftw3-doc', folders: [`${DOC}/libfftw3-dev/html`], content: 'body > div', furniture: 'div.header' },
  { name: 'mkdocs-doc', folders: inLanguages(`${DOC}/mkdocs/html/*`, 'user-guide dev-guide'), content: '[role=main]' },
  { name: 'cargo-doc', folders: [`${DOC}/cargo/doc/syn`], content: '#main-content', furniture: '.out-of-band' },
  { name: 'libeigen3-doc', folders: [`${DOC}/libeigen3-dev/html`], content: '.headertitle, .contents' },
  { name: 'sqlite3-doc', folders: [`${DOC}/sqlite3`], content: 'body', furniture: 'body > .nosearch:first-of-type' },
  { name: 'libgtk-4-doc', folders: [`${DOC}/libgtk-4-doc/gtk4`], content: '#main' },
  { name: 'rust-doc', folders: [`${DOC}/rust-doc/html/book`], content: 'main' },
  {
    name: 'lilypond-doc-html',
    folders: [`${DOC}/lilypond/html/Documentation/learning`],
    content: '#main',
    furniture: '.nav_table, #footer',
  },
  {
    name: 'erlang-doc',
    folders: [`${DOC}/erlang-doc/lib/stdlib-4.2/doc/html`],
    content: '#content, .topbar-title',
    furniture: '.footer',
  },
  {
    name: 'ghc-doc',
    folders: [`${DOC}/ghc-doc/html/libraries/base-4.15.1.0`],
    content: '#content',
    furniture: '#table-of-contents, #synopsis',
  },
  { name: 'exim4-doc-html', folders: [`${DOC}/exim4-doc-html/spec_html`], content: '#chapter' },
  { name: 'python-sqlalchemy-doc', folders: [`${DOC}/python-sqlalchemy-doc/html/orm`], content: '#docs-body' },
  {
    name: 'docutils-doc',
    folders: inLanguages(`${DOC}/docutils-doc/docs/*`, 'user dev ref/rst'),
    content: '.document, main',
  },
  { name: 'gnuplot-doc', folders: [`${DOC}/gnuplot/htmldocs`], content: 'body', furniture: '.navigation, address' },
  { name: 'postfix-doc', folders: [`${DOC}/postfix/html`], content: 'body', isHeldOut: true },
  {
    name: 'zsh-doc',
    folders: [`${DOC}/zsh-common/html`],
    content: 'body > div',
    furniture: '.header',
    isHeldOut: true,
  },
  { name: 'python-click-doc', folders: [`${DOC}/python-click-doc/html`], content: 'div.body', isHeldOut: true },
  {
    name: 'python-markdown-doc',
    folders: [`${DOC}/python-markdown-doc/docs/extensions`],
    content: 'div.body',
    isHeldOut: true,
  },
  { name: 'maint-guide-ru', folders: [`${DOC}/maint-guide-ru/html`], content: DOCBOOK, isHeldOut: true },
  {
    name: 'libcairo2-doc',
    folders: ['/usr/share/gtk-doc/html/cairo'],
    content: 'body > div:not(.footer)',
    isHeldOut: true,
  },
  {
    name: 'qtbase5-doc-html',
    folders: ['/usr/share/qt5/doc/qtcore'],
    content: '.mainContent',
    furniture: '.sidebar, .naviNextPrevious',
    isHeldOut: true,
  },
  {
    name: 'libboost1.74-doc',
    folders: [`${DOC}/libboost1.74-doc/doc/html`],
    content: 'body > div:not(.spirit-nav)',
    isHeldOut: true,
  },
  { name: 'asciidoctor-doc', folders: [`${DOC}/asciidoctor-doc/html/Asciidoctor`], content: 'main', isHeldOut: true },
  { name: 'cmake-doc', folders: [`${DOC}/cmake-data/html/command`], content: 'div.body', isHeldOut: true },
  { name: 'fish-common', folders: [`${DOC}/fish/cmds`], content: 'div.body', isHeldOut: true },
  { name: 'debian-reference-ja', folders: ['/usr/share/debian-reference'], content: DOCBOOK, isHeldOut: true },
  {
    name: 'octave-doc',
    folders: [`${DOC}/octave/octave.html`],
    content: 'body > div',
    furniture: '.header',
    isHeldOut: true,
  },
  { name: 'php-twig-doc', folders: [`${DOC}/php-twig/manual/filters`], content: 'div.body', isHeldOut: true },
];

/** Pages spread evenly through a manual. The trainer takes the first of each stretch, and the benchmark the middle one. */
export function pagesOf({ folders }: Manual, use: 'train' | 'measure'): string[] {
  const files = folders
    .filter(existsSync)
    .flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .map((name) => join(folder, name)),
    )
    .filter((file) => file.endsWith('.html') && existsSync(file))
    .filter((file) => statSync(file).size > MIN_PAGE_BYTES && statSync(file).size < MAX_PAGE_BYTES)
    .map((file) => realpathSync(file));
  const stretch = Math.max(2, Math.ceil(files.length / PAGES_EACH));
  const wanted = use === 'train' ? 0 : stretch >> 1;
  const redirects = (file: string): boolean => /http-equiv=.?refresh/i.test(readFileSync(file, 'latin1'));
  return [...new Set(files.filter((file, index) => index % stretch === wanted && !redirects(file)))];
}

/** The pages that the trainer learns from. Each manual counts as a site. */
export function manualSamples(): Sample[] {
  return MANUALS.filter(({ isHeldOut }) => !isHeldOut).flatMap((manual) => {
    const files = pagesOf(manual, 'train');
    if (files.length === 0) throw new Error(`Training needs a manual: apt-get install ${manual.name}`);
    return files.map((file, index) => ({
      id: `manuals-${manual.name}-${index}`,
      set: 'manuals',
      url: `https://${manual.name.replaceAll('.', '')}.example/${file.split('/').slice(-2).join('/')}`,
      file,
      kind: manual.name,
      reference: '',
      with: [],
      without: [],
    }));
  });
}
