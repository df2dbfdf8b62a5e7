import type { Rect } from '../sheet.ts';
import { areaOf, holds } from './geometry.ts';

/** Each line of text is checked against every patch, so a drawing of more counts as one picture. */
const MAX_PATCHES = 400;
/** Of 255, in the channel that differs most. */
const MIN_CONTRAST = 12;
const PAPER = '#ffffff';

interface Patch extends Rect {
  /** Known only for an opaque rectangle of one colour. */
  colour: string | undefined;
  /** How many runs were drawn before it. */
  order: number;
}

function contrast(a: string, b: string): number {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return Math.max(...[1, 3, 5].map((at) => Math.abs(channel(a, at) - channel(b, at))));
}

/** What has been painted on a page, which decides whether text can be seen on it or under it. */
export class Backdrop {
  readonly pictures: Rect[] = [];
  private readonly patches: Patch[] = [];
  private isCrowded = false;

  paint(rect: Rect, colour: string | undefined, order: number): void {
    if (areaOf(rect) === 0) return;
    if (this.patches.length < MAX_PATCHES) this.patches.push({ ...rect, colour, order });
    else this.isCrowded = true;
  }

  paintPicture(rect: Rect, order: number): void {
    this.pictures.push(rect);
    this.paint(rect, undefined, order);
  }

  /** Whether ink of this colour would match what is behind it. In doubt, it shows. */
  swallows(colour: string | undefined, x: number, y: number): boolean {
    if (!colour || this.isCrowded) return false;
    const patch = this.patches.findLast((each) => holds(each, x, y));
    const behind = patch ? patch.colour : PAPER;
    return behind !== undefined && contrast(colour, behind) < MIN_CONTRAST;
  }

  /** The opaque boxes that were painted over some text, as a redaction is. */
  coversOf(text: Rect, order: number): Rect[] {
    return this.patches.filter(
      (patch) =>
        patch.order > order &&
        patch.colour &&
        patch.top <= text.top &&
        patch.bottom >= text.bottom &&
        patch.left < text.right &&
        patch.right > text.left,
    );
  }
}
