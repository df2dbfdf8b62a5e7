import { charsOf, groupBy, sum } from '../measures.ts';
import type { Font, Rect, Run, Sheet, Tag } from '../sheet.ts';
import { Backdrop } from './backdrop.ts';
import { areaOf, type Corners, holds, intersect, type Matrix, multiply, place, upright } from './geometry.ts';
import { edgesOf } from './paths.ts';
import { Pen, type Stroke } from './pen.ts';
import type { State } from './state.ts';
import { type Glyph, UNMAPPED } from './typeface.ts';

const MIN_TEXT_POINTS = 1.5;
const MIN_ALPHA = 0.05;
const MAX_RULE_POINTS = 2.5;
const MAX_RULES = 4000;
const MAX_BULLET_POINTS = 7;
const MAX_BULLETS = 200;
const MIN_PICTURE_AREA = 100;
/** A page with this many curved shapes may have words drawn as outlines. */
const MIN_DRAWING_SHAPES = 20;
const MAX_SKEW_DEGREES = 10;

export interface Link extends Rect {
  url: string;
}

/** What the marked content around an operator says of it. */
export interface Marking {
  tag: Tag | undefined;
  /** The text that the file gives for its glyphs as a whole. It is emptied once it is written. */
  spelling: { text: string } | undefined;
  isArtifact: boolean;
  /** In a layer that is turned off. */
  isHidden: boolean;
}

/** Whether character spacing spreads the letters of words. Ghostscript uses it for the gaps between them, and takes it back within. */
function isTracked(glyphs: (Glyph | number)[], { charSpacing, wordSpacing, fontSize }: State): boolean {
  if (charSpacing === 0 || glyphs.length <= 3 || wordSpacing < -charSpacing) return false;
  return !glyphs.some((glyph) => typeof glyph === 'number' && (glyph * fontSize) / 1000 > 0.7 * charSpacing);
}

/** Takes what a page paints, and keeps the text that a reader would see and the lines around it. */
export class Canvas {
  private readonly page: Rect;
  private readonly links: Link[];
  private readonly backdrop = new Backdrop();
  private readonly pen = new Pen();
  /** Text that is drawn with no ink, as the recognised text of a scan is. */
  private readonly inkless = new Pen();
  private readonly rules: Rect[] = [];
  private readonly dots: Rect[] = [];
  private curvedShapes = 0;
  /** The font of each glyph that has no character. */
  private readonly unmapped: Font[] = [];
  private lastGlyph: Glyph | undefined;

  constructor(page: Rect, links: Link[]) {
    this.page = page;
    this.links = links;
  }

  showText(glyphs: (Glyph | number)[], state: State, { tag, spelling, isArtifact, isHidden }: Marking): void {
    const { typeface, fontSize, charSpacing, wordSpacing, clip } = state;
    if (!typeface) return;
    const { isVertical, widthScale } = typeface;
    const [a, b, c, d, e, f] = multiply(state.matrix, state.textMatrix);
    // One unit of advance on the page, and the way that the glyphs run, which a negative size turns around.
    const [stepX, stepY] = isVertical ? [-c, -d] : [a * state.stretch, b * state.stretch];
    const sign = Math.sign(fontSize);
    const degrees = (Math.atan2(stepY * sign, stepX * sign) * 180) / Math.PI + 360;
    const square = Math.round(degrees / 90) * 90;
    const angle = (Math.abs(degrees - square) < MAX_SKEW_DEGREES ? square : Math.round(degrees)) % 360;
    const size = Math.abs((fontSize * typeface.sizeScale * (a * d - b * c)) / Math.hypot(a, b));
    const turn = upright(angle, this.page.right, this.page.bottom);
    const [startX, startY] = [e + c * state.rise, f + d * state.rise];
    const start = turn[0] * startX + turn[2] * startY + turn[4];
    const step = turn[0] * stepX + turn[2] * stepY;
    const y = turn[1] * startX + turn[3] * startY + turn[5];
    // From the baseline to the middle of a small letter.
    const [middleX, middleY] = [startX - 0.3 * size * turn[1], startY - 0.3 * size * turn[3]];
    const isLegible = size >= MIN_TEXT_POINTS && Math.abs(step * fontSize * typeface.sizeScale) >= MIN_TEXT_POINTS / 2;
    const pen = isHidden || !isLegible ? undefined : this.penFor(state, glyphs, middleX, middleY, stepX, stepY);
    const stroke: Stroke = { font: typeface.font, size, angle, y, tag, isArtifact };
    const tracking = charSpacing * step < 0.5 * size && isTracked(glyphs, state) ? charSpacing : 0;
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        state.advance += ((isVertical ? glyph : -glyph) * fontSize) / 1000;
        continue;
      }
      const from = state.advance;
      const width = (isVertical ? -(glyph.vmetric?.[0] ?? -1000) : glyph.width) * widthScale * fontSize;
      state.advance += width + (isVertical ? -1 : 1) * (charSpacing + (glyph.isSpace ? wordSpacing : 0));
      if (!pen) continue;
      const text = spelling ? typeface.spellOut(spelling, glyph) : typeface.textOf(glyph);
      const atX = middleX + stepX * (from + width / 2);
      const atY = middleY + stepY * (from + width / 2);
      if (text === ' ') pen.space();
      else if (!holds(clip, atX, atY)) pen.lift();
      else if (!text) pen.extend(start + step * (from + width));
      // The dots of a leader are one glyph over and over, and no words.
      else if (text === UNMAPPED && glyph !== this.lastGlyph) this.unmapped.push(typeface.font);
      else if (text !== UNMAPPED)
        pen.write(text, start + step * from, start + step * (from + width + tracking), stroke, this.urlAt(atX, atY));
      this.lastGlyph = glyph;
    }
  }

  private urlAt(x: number, y: number): string | undefined {
    for (const link of this.links) if (holds(link, x, y)) return link.url;
    return undefined;
  }

  private penFor(
    state: State,
    glyphs: (Glyph | number)[],
    x: number,
    y: number,
    stepX: number,
    stepY: number,
  ): Pen | undefined {
    const mode = state.renderMode & 3;
    const inks: (string | undefined)[] = [];
    if (mode % 2 === 0 && state.fillAlpha * state.groupAlpha >= MIN_ALPHA) inks.push(state.fill);
    if ((mode === 1 || mode === 2) && state.strokeAlpha * state.groupAlpha >= MIN_ALPHA) inks.push(state.stroke);
    // Mode 7 shows whatever is painted next through the letters.
    if (inks.length === 0) return state.renderMode === 7 ? this.pen : this.inkless;
    // Text may start just outside the box that it shows on, so its middle is tried as well.
    const isSwallowedAt = (ems: number): boolean => {
      const along = state.advance + ems * state.fontSize;
      return inks.every((ink) => this.backdrop.swallows(ink, x + stepX * along, y + stepY * along));
    };
    return !state.isBlended && isSwallowedAt(0.2) && isSwallowedAt(glyphs.length / 5) ? this.inkless : this.pen;
  }

  /** Gives whether the path is a plain rectangle. */
  drawPath(path: ArrayLike<number>, bounds: Rect, state: State, fills: boolean, strokes: boolean): boolean {
    const { edges, isSquare } = edgesOf(path, state.matrix);
    const isBox = isSquare && edges.length <= 4;
    if (!fills && !strokes) return isBox;
    const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
    const thickness = strokes ? state.lineWidth * Math.hypot(state.matrix[0], state.matrix[1]) : 0;
    if (!isSquare) this.curvedShapes++;
    if (width > 2 && width < MAX_BULLET_POINTS && Math.abs(width - height) < 0.3) {
      if (this.dots.length < MAX_BULLETS) this.dots.push(bounds);
    } else if (Math.min(width, height) + thickness <= MAX_RULE_POINTS) {
      if (height > 1 || !this.pen.writeUnderscore(bounds)) this.addRules([bounds]);
    } else {
      if (strokes) this.addRules(edges);
      const isFlat = isBox && state.fillAlpha * state.groupAlpha === 1;
      const colour = isFlat && !state.isBlended && !state.isMasked && !state.isClipShaped ? state.fill : undefined;
      const half = thickness / 2;
      if (fills) this.backdrop.paint(intersect(bounds, state.clip), colour, this.pen.runs.length);
      else if (thickness > MAX_RULE_POINTS)
        this.shade(
          place([1, 0, 0, 1, 0, 0], [bounds.left - half, bounds.top - half, bounds.right + half, bounds.bottom + half]),
        );
    }
    return isBox;
  }

  private addRules(rules: Rect[]): void {
    if (this.rules.length + rules.length <= MAX_RULES) this.rules.push(...rules);
  }

  /** Paints an area in colours that are not known. */
  shade(rect: Rect): void {
    this.backdrop.paint(rect, undefined, this.pen.runs.length);
  }

  drawPicture({ matrix, clip }: State): void {
    const rect = intersect(place(matrix, [0, 0, 1, 1]), clip);
    if (areaOf(rect) >= MIN_PICTURE_AREA) this.backdrop.paintPicture(rect, this.pen.runs.length);
  }

  /** A run without the words that a box was painted over. Where each word lies is reckoned from its letters. */
  private uncovered(run: Run): Run[] {
    const { text, left, right, y, size } = run;
    const covers =
      run.angle === 0 ? this.backdrop.coversOf({ left, right, top: y - 0.6 * size, bottom: y }, run.order) : [];
    if (covers.length === 0) return [run];
    const shown = text.replace(/\S+/g, (word, at: number) => {
      const middle = left + ((right - left) * (at + word.length / 2)) / text.length;
      return covers.some((cover) => holds(cover, middle, y)) ? '' : word;
    });
    return shown.trim() ? [{ ...run, text: shown.trim().replace(/ +/g, ' ') }] : [];
  }

  /** A browser draws the bullets of a list as shapes. */
  private bulletsFor(runs: Run[]): Run[] {
    return this.dots.flatMap(({ left, right, top, bottom }) => {
      const beside = runs.filter(({ y, size }) => bottom < y + 0.1 * size && top > y - 0.75 * size);
      const item = beside.find((run) => run.left > right && run.left < right + 1.5 * run.size);
      if (!item || item.angle || beside.some((run) => run.left < left && run.right > left - run.size)) return [];
      return [{ ...item, text: '•', left, right, url: undefined }];
    });
  }

  finish(number: number): Sheet {
    const { pictures } = this.backdrop;
    let all = this.pen.runs.flatMap((run) => this.uncovered(run));
    const isUnmapped = this.unmapped.length > Math.max(10, 0.1 * charsOf(all));
    // The other glyphs of such a font come out as the wrong letters.
    const garbled = new Set(isUnmapped ? this.unmapped : []);
    all = all.filter(({ font }) => !garbled.has(font));
    const pictured = sum(pictures, areaOf);
    // A scan may bear a visible stamp, but a page of visible text is no scan.
    const isRecognised = pictured > 0.4 * areaOf(this.page) && charsOf(this.inkless.runs) > 2 * charsOf(all);
    if (isRecognised) {
      const font = { isBold: false, isItalic: false, isMono: false };
      all = all.concat(this.inkless.runs.map((run) => ({ ...run, font, order: all.length + run.order })));
    }
    const byAngle = groupBy(all.concat(this.bulletsFor(all)), ({ angle }) => angle);
    const [runs = [], ...turned] = [...byAngle.values()].sort((a, b) => charsOf(b) - charsOf(a));
    const turn: Matrix = upright(runs[0]?.angle ?? 0, this.page.right, this.page.bottom);
    const turnRect = ({ left, top, right, bottom }: Rect): Rect => place(turn, [left, top, right, bottom] as Corners);
    const { right: width, bottom: height } = turnRect(this.page);
    return {
      number,
      width,
      height,
      runs,
      turned,
      rules: this.rules.map(turnRect),
      hasPicture: pictures.length > 0 || this.curvedShapes >= MIN_DRAWING_SHAPES,
      isRecognised,
      fault: isUnmapped ? 'unmapped' : undefined,
    };
  }
}
