/** What capture must know of a tag, as bits, so that a common element costs one look-up. */

/** Never prose. Form fields are here so that nothing typed is read. */
export const UNREAD = 1;
/** Read without a style or a scope of its own. */
export const STYLELESS = 2;
/** Shows something other than its children. */
export const EMBEDDED = 4;
/** Ends a paragraph however it is styled. */
export const STRUCTURAL = 8;
export const WRAPPER = 16;
export const MARK = 32;
/** May host a shadow root. */
export const HOST = 64;
/** Takes its children from elsewhere. */
export const COMPOSED = 128;
/** Has a trait by its tag alone. */
export const SPECIAL = 256;
/** Gives its box a role, or its blocks a kind. */
export const SHAPES = 512;
/** Usually holds the site's own links. */
export const FURNITURE = 1024;
export const CUSTOM = 2048;
export const ARTICLE = 4096;

const TAGS: [number, string][] = [
  [
    UNREAD,
    'area base datalist head link map meta meter noembed noframes optgroup option progress rp rt select source style textarea title track wbr',
  ],
  [STYLELESS, 'br svg input script noscript'],
  [EMBEDDED, 'img hr video audio lite-youtube iframe frame embed object'],
  [
    STRUCTURAL,
    'blockquote body caption dd details dl dt fieldset figcaption figure h1 h2 h3 h4 h5 h6 html li main menu ol p summary table tbody td tfoot th thead tr ul iframe frame',
  ],
  [WRAPPER, 'address article aside center dialog div footer form frameset header hgroup legend nav search section'],
  [MARK, 'b strong i em s del strike sub sup code kbd samp tt span'],
  [HOST, 'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'],
  [COMPOSED, 'slot template iframe frame'],
  [SPECIAL, 'body button label pre xmp listing code table math mjx-container time q sup svg canvas'],
  [SHAPES, 'h1 h2 h3 h4 h5 h6 dt summary figcaption caption ul ol menu li table tr td th figure blockquote details'],
  [ARTICLE, 'main article'],
  [FURNITURE, 'nav header footer aside'],
];

const FLAGS = new Map<string, number>([['a', 0]]);
for (const [flag, tags] of TAGS) for (const tag of tags.split(' ')) FLAGS.set(tag, (FLAGS.get(tag) ?? 0) | flag);

export function flagsOf(tag: string): number {
  return FLAGS.get(tag) ?? (tag.includes('-') ? CUSTOM | HOST : 0);
}
