import { createCipheriv, createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';

export interface PdfPage {
  /** Drawing operators, or the bytes of a compressed stream. */
  content: string | Buffer;
  /** More entries of the page's dictionary. */
  entries?: string;
}

export interface PdfExtras {
  info?: string;
  catalog?: string;
  /** Titles with their pages, from 1. */
  outline?: [string, number][];
  password?: string;
}

const hex = (bytes: Buffer) => `<${bytes.toString('hex')}>`;
const simple = (name: string) => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;
const composite = (encoding: string, ordering: string, width: number, more = '') =>
  `<</Type/Font/Subtype/Type0/BaseFont/Plain/Encoding/${encoding}${more}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
  /BaseFont/Plain/DW ${width}/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>
  /FontDescriptor<</Type/FontDescriptor/FontName/Plain/Flags 4>>>>]>>`;

const FONTS = {
  text: simple('Times-Roman'),
  bold: simple('Times-Bold'),
  italic: simple('Times-Italic'),
  code: simple('Courier'),
  // These three are not embedded, and only Adobe's character maps say what their codes are.
  chinese: composite('UniGB-UCS2-H', 'GB1', 1000),
  japanese: composite('UniJIS-UCS2-H', 'Japan1', 1000),
  vertical: composite('UniJIS-UCS2-V', 'Japan1', 1000),
  /** Any character, half an em wide. */
  unicode: composite('Identity-H', 'Identity', 500, '/ToUnicode/Identity-H'),
};

export interface Type {
  font?: keyof typeof FONTS;
  size?: number;
}

function shown(words: string, { font = 'text', size = 10 }: Type): string {
  const isSimple = FONTS[font].includes('WinAnsi');
  const bytes = isSimple
    ? Buffer.from(words.replaceAll('•', '\x95'), 'latin1')
    : Buffer.from(words, 'utf16le').swap16();
  return `/${font} ${size} Tf ${hex(bytes)} Tj`;
}

/** One line, `y` points from the top of the page. Each piece follows the one before. */
export function text(
  x: number,
  y: number,
  words: string | [string, Type & { rise?: number }][],
  type: Type = {},
): string {
  const pieces = typeof words === 'string' ? [[words, type] as const] : words;
  const drawn = pieces.map(([own, style]) => `${'rise' in style ? style.rise : 0} Ts ${shown(own, style)}`);
  return `BT ${x} ${792 - y} Td ${drawn.join(' ')} ET\n`;
}

/** Lines 12 points apart. */
export const lines = (x: number, y: number, all: string[], type: Type = {}) =>
  all.map((line, at) => text(x, y + 12 * at, line, type)).join('');

export const rule = (x0: number, y0: number, x1: number, y1: number) => `${x0} ${792 - y0} m ${x1} ${792 - y1} l S\n`;
export const box = (x: number, y: number, width: number, height: number, grey: number) =>
  `q ${grey} g ${x} ${792 - y - height} ${width} ${height} re f Q\n`;
export const PAGE_PICTURE = 'q 612 0 0 792 0 0 cm /Picture Do Q\n';

/** AES-256, in the form that needs no rounds of hashing. */
function lock(password: string) {
  const [key, salt, zeros] = [Buffer.alloc(32, 7), Buffer.alloc(8, 3), Buffer.alloc(16)];
  const aes = (own: Buffer, data: Buffer, pads: boolean) => {
    const cipher = createCipheriv('aes-256-cbc', own, zeros).setAutoPadding(pads);
    return Buffer.concat([cipher.update(data), cipher.final()]);
  };
  const hash = createHash('sha256').update(password).update(salt).digest();
  return {
    encrypt: (data: Buffer) => Buffer.concat([zeros, aes(key, data, true)]),
    entry: `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 5/R 5/Length 256/P -4/CF<</StdCF<</CFM/AESV3/Length 32>>>>/StmF/StdCF/StrF/Identity
      /U${hex(Buffer.concat([hash, salt, salt]))}/UE${hex(aes(hash, key, false))}/O${hex(Buffer.alloc(48))}/OE${hex(key)}/Perms${hex(zeros)}>>`,
  };
}

/** A PDF of letter-sized pages. The layer `Off` is turned off, and the form `Loop` draws itself without end. */
export function makePdf(
  pages: (string | PdfPage)[],
  { info = '', catalog = '', outline = [], password }: PdfExtras = {},
) {
  const locked = password === undefined ? undefined : lock(password);
  const objects = ['', ''];
  const add = (object: string) => `${objects.push(object)} 0 R`;
  const stream = (content: string | Buffer, entries = '') => {
    const packed = typeof content === 'string' ? deflateSync(Buffer.from(content, 'latin1')) : content;
    const bytes = locked?.encrypt(packed) ?? packed;
    return add(
      `<<${entries}/Filter/FlateDecode/Length ${bytes.length}>>\nstream\n${bytes.toString('latin1')}\nendstream`,
    );
  };
  const fonts = Object.entries(FONTS).map(([name, font]) => `/${name} ${add(font)}`);
  const picture = stream('\xee', '/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8');
  let loop = stream('q Q '.repeat(1000), '/Subtype/Form/BBox[0 0 9 9]');
  for (let depth = 0; depth < 8; depth++)
    loop = stream('/Loop Do '.repeat(20), `/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</Loop ${loop}>>>>`);
  const layer = add('<</Type/OCG/Name(Off)>>');
  const resources = add(
    `<</Font<<${fonts.join('')}>>/XObject<</Picture ${picture}/Loop ${loop}>>/ExtGState<</Clear<</ca 0>>>>/Properties<</Off ${layer}>>>>`,
  );
  const kids = pages.map((page) => {
    const { content, entries = '' } = typeof page === 'string' ? { content: page } : page;
    return add(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources ${resources}/Contents ${stream(content)}${entries}>>`,
    );
  });
  const first = outline.reduceRight(
    (next, [title, page]) => add(`<</Title(${title})/Dest[${kids[page - 1]}/Fit]${next && `/Next ${next}`}>>`),
    '',
  );
  objects[0] = `<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[${layer}]/D<</OFF[${layer}]>>>>${first && `/Outlines<</First ${first}>>`}${catalog}>>`;
  objects[1] = `<</Type/Pages/Count ${kids.length}/Kids[${kids.join(' ')}]>>`;
  const trailer = `/Root 1 0 R/Info ${add(`<<${info}>>`)}${locked?.entry ?? ''}`;
  let file = '%PDF-1.7\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<</Size ${objects.length + 1}${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`,
    'latin1',
  );
}
