import { visibleCharacters } from '../../capture/clean-text.ts';
import { RIGHT_TO_LEFT, UNSPACED } from '../scripts.ts';
import type { Font } from '../sheet.ts';

/** What pdf.js tells of a font. */
export interface FontData {
  name?: string;
  bold?: boolean;
  black?: boolean;
  italic?: boolean;
  vertical?: boolean;
  isType3Font?: boolean;
  fontMatrix?: number[];
  bbox?: number[];
}

export interface Glyph {
  unicode: string;
  width: number;
  /** Whether word spacing applies to it. */
  isSpace: boolean;
  vmetric?: number[];
}

// Besides plain words, the short forms that TeX's and URW's fonts use.
const BOLD = /bold|black|heavy|demi|-medi(?!um)|-bd|^(?:cm|sf|ec)\w{0,2}(?:bx|b\d|sx)|^lin\w+[TO][BZ]I?$/i;
const ITALIC = /ital|oblique|slant|-\w*It$|^(?:cm|sf|ec)(?:bx)?(?:ti|sl|ssi)\d|^lin\w+[TO][BZ]?I$/i;
const MONO = /mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?![\da-z])|monl|^(?:cm|sf|ec|tx|t1x)\w{0,2}tt/i;
/** Where TeX's two text encodings keep their ligatures, dashes and quotes. A bitmap font names none of them. */
const TEX_CODES: Record<string, string> = {
  '\x0b': 'ff',
  '\x0c': 'fi',
  '\x0d': 'fl',
  '\x0e': 'ffi',
  '\x0f': 'ffl',
  '\x10': '“',
  '\x11': '”',
  '\x15': '–',
  '\x16': '—',
  '\x1b': 'ff',
  '\x1c': 'fi',
  '\x1d': 'fl',
  '\x1e': 'ffi',
  '\x1f': 'ffl',
  '\x88': '•',
};
/** TeX's typewriter fonts name the quotes of ASCII as curly ones, and groff's hyphen is a minus. Code needs them as typed. */
const TEX_MONO = /^(?:cm|sf|ec)\w{0,2}tt|^lmmono|monl|^nimbusmono|^courier(?:-|$)/i;
const AS_TYPED: Record<string, string> = { '’': "'", '‘': '`', '−': '-' };
/** Ligatures, Arabic's joined forms, and the radicals that share their glyphs with Chinese characters. */
const PRESENTATION_FORMS = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g;
/** Word processors draw bullets from Symbol and Wingdings, at private code points. */
const PRIVATE_BULLET = /^[\uf06c\uf06e\uf071\uf075\uf076\uf0a7\uf0a8\uf0b7\uf0d8\uf0fc]$/;

/** Stands for a glyph that the file gives no character for. */
export const UNMAPPED = '\ufffd';

/** A font, and what is learnt of it from its glyphs. */
export class Typeface {
  readonly font: Font;
  readonly isVertical: boolean;
  /** From a glyph's width to a share of the font size. */
  readonly widthScale: number;
  /** A bitmap font may be drawn in pixels, with a font size that only scales them. */
  readonly sizeScale: number;
  private readonly spellings: Record<string, string>;
  private readonly isNamedMono: boolean;
  private readonly texts = new Map<string, string>();
  /** In fiftieths of the font size. */
  private readonly letterWidths = new Set<number>();
  private hasNarrowLetter = false;
  private hasWideLetter = false;
  private hasIdeographs = false;

  constructor(data: FontData) {
    const name = (data.name ?? '').replace(/^[A-Z]{6}\+|-Identity-[HV]$/g, '');
    this.isNamedMono = MONO.test(name);
    this.font = {
      isBold: !!(data.bold || data.black) || BOLD.test(name),
      isItalic: !!data.italic || ITALIC.test(name),
      isMono: this.isNamedMono,
    };
    this.isVertical = !!data.vertical;
    this.spellings = data.isType3Font ? TEX_CODES : TEX_MONO.test(name) ? AS_TYPED : {};
    this.widthScale = data.fontMatrix?.[0] ?? 0.001;
    const height = Math.abs(((data.bbox?.[3] ?? 0) - (data.bbox?.[1] ?? 0)) * (data.fontMatrix?.[3] ?? 0));
    this.sizeScale = data.isType3Font && height > 4 ? height : 1;
  }

  /** A glyph's characters, in the order that they are seen from the left. */
  textOf(glyph: Glyph): string {
    let text = this.texts.get(glyph.unicode);
    if (text === undefined) {
      text = this.spell(glyph.unicode);
      this.texts.set(glyph.unicode, text);
      this.measure(text, glyph.width);
    }
    return text;
  }

  /** Gives all of a cluster's text for its first glyph that is no mere accent, and none for the others. */
  spellOut(cluster: { text: string }, { width }: Glyph): string {
    const { text } = cluster;
    if (width === 0 && !/^\p{M}+$/u.test(text)) return '';
    cluster.text = '';
    return this.spell(text);
  }

  private spell(unicode: string): string {
    const known = this.spellings[unicode];
    if (typeof known === 'string') return known;
    if (/^\s+$/.test(unicode)) return ' ';
    // A soft hyphen that is drawn is a hyphen.
    if (/^[\xad\u2010\u2011]$/.test(unicode)) return '-';
    if (PRIVATE_BULLET.test(unicode)) return '•';
    if (/^[\p{Cc}\p{Co}\p{Cs}\uffff]$/u.test(unicode)) return UNMAPPED;
    const text = visibleCharacters(unicode.replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC')))
      .replace(/\p{Bidi_Control}/gu, '')
      .replace(/\s+/g, ' ');
    return RIGHT_TO_LEFT.test(text) ? [...text].reverse().join('') : text;
  }

  /** Widths say more than a name does. The Latin letters of a Chinese or Japanese text font are of one width too. */
  private measure(text: string, width: number): void {
    this.hasIdeographs ||= UNSPACED.test(text);
    if (/^[a-z]$/i.test(text) && width > 0) {
      this.letterWidths.add(Math.round((50 * width * this.widthScale) / this.sizeScale));
      if (/[fijlrtI]/.test(text)) this.hasNarrowLetter = true;
      else if (/[^sczJ]/.test(text)) this.hasWideLetter = true;
    }
    const [pitch = 0] = this.letterWidths;
    const isEven =
      this.letterWidths.size === 1 && pitch > 20 && pitch < 35 && this.hasNarrowLetter && this.hasWideLetter;
    this.font.isMono = this.isNamedMono ? this.letterWidths.size < 4 : isEven && !this.hasIdeographs;
  }
}
