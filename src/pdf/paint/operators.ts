import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Rect, Tag } from '../sheet.ts';
import type { Canvas, Marking } from './canvas.ts';
import { type Corners, IDENTITY, intersect, type Matrix, multiply, place } from './geometry.ts';
import { firstState, type State } from './state.ts';
import type { Glyph, Typeface } from './typeface.ts';

/** What a page's operators refer to. */
export interface Resources {
  typeface(id: string): Typeface | undefined;
  tag(markedContentId: number): Tag | undefined;
  isLayerVisible(group: unknown): boolean;
}

const FILLS_AND_STROKES = [OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
const FILLS = new Set([OPS.fill, OPS.eoFill, ...FILLS_AND_STROKES]);
const STROKES = new Set([OPS.stroke, OPS.closeStroke, ...FILLS_AND_STROKES]);
/** Enough for a ligature or a syllable. Longer text in place of what is drawn could say anything. */
const MAX_SPELLING_CHARS = 8;
const UNMARKED: Marking = { tag: undefined, spelling: undefined, isArtifact: false, isHidden: false };

/**
 * Follows a page's drawing operators. pdf.js's own text extraction knows nothing of colours, render modes, clips and
 * layers, so it cannot tell what is invisible, and it gives no rules to find tables by.
 */
class Player {
  state: State;
  readonly canvas: Canvas;
  readonly resources: Resources;
  readonly markings: Marking[] = [];
  isClipPending = false;
  /** pdf.js is told to skip pictures. What is left of one is a transform that nothing is drawn with. */
  isTransformUnused = false;
  isInText = false;
  isDamaged = false;
  /** Inside the drawing of a soft mask, which is not itself shown. */
  maskDepth = 0;
  private readonly first: State;
  private readonly saved: State[] = [];

  constructor(canvas: Canvas, resources: Resources, first: State) {
    this.canvas = canvas;
    this.resources = resources;
    this.first = first;
    this.state = { ...first };
  }

  get marking(): Marking {
    const marking = this.markings.at(-1) ?? UNMARKED;
    return this.maskDepth > 0 ? { ...marking, isHidden: true } : marking;
  }

  save(): void {
    this.saved.push({ ...this.state });
  }

  restore(): void {
    this.drawSkippedPicture();
    this.state = this.saved.pop() ?? this.state;
  }

  drawSkippedPicture(): void {
    if (this.isTransformUnused && !this.marking.isHidden) this.canvas.drawPicture(this.state);
    this.isTransformUnused = false;
  }

  transform(matrix: Matrix | null): void {
    if (matrix) this.state.matrix = multiply(this.state.matrix, matrix);
  }

  clipTo(corners: Corners | null): void {
    if (corners) this.state.clip = intersect(this.state.clip, place(this.state.matrix, corners));
  }

  startLine(matrix: Matrix): void {
    this.state.textMatrix = matrix;
    this.state.advance = 0;
  }

  moveText(x: number, y: number): void {
    this.startLine(multiply(this.state.textMatrix, [1, 0, 0, 1, x, y]));
  }

  setFont(id: string, size: number): void {
    this.state.typeface = this.resources.typeface(id);
    this.state.fontSize = size;
  }

  setParameter(key: string, value: unknown): void {
    const { state } = this;
    if (key === 'ca') state.fillAlpha = Number(value);
    else if (key === 'CA') state.strokeAlpha = Number(value);
    else if (key === 'LW') state.lineWidth = Number(value);
    else if (key === 'BM') state.isBlended = value !== 'source-over';
    else if (key === 'SMask') state.isMasked = !!value;
    else if (key === 'Font') this.setFont(...(value as [string, number]));
  }

  drawPath(paint: number, path: ArrayLike<number> | null, corners: Corners | null): void {
    const { state } = this;
    this.isTransformUnused = false;
    if (path && corners) {
      const bounds = place(state.matrix, corners);
      const shows = !this.marking.isHidden;
      const isBox = this.canvas.drawPath(path, bounds, state, shows && FILLS.has(paint), shows && STROKES.has(paint));
      if (this.isClipPending) {
        state.clip = intersect(state.clip, bounds);
        state.isClipShaped ||= !isBox;
      }
    }
    this.isClipPending = false;
  }

  beginMarking(name: string, properties?: unknown, actual?: string | null): void {
    const outer = this.markings.at(-1) ?? UNMARKED;
    this.markings.push({
      tag: typeof properties === 'number' ? this.resources.tag(properties) : outer.tag,
      spelling: actual && actual.length <= MAX_SPELLING_CHARS ? { text: actual } : outer.spelling,
      isArtifact: outer.isArtifact || name === 'Artifact',
      isHidden: outer.isHidden || (name === 'OC' && !!properties && !this.resources.isLayerVisible(properties)),
    });
  }

  beginAnnotation(corners: Corners, transform: Matrix, matrix: Matrix): void {
    this.drawSkippedPicture();
    this.state = { ...this.first };
    this.clipTo(corners);
    this.transform(transform);
    this.transform(matrix);
  }
}

type Group = { smask: unknown };
const set =
  <Key extends keyof State>(key: Key) =>
  ({ state }: Player, value: State[Key]): void => {
    state[key] = value;
  };

const HANDLERS: Record<number, (player: Player, ...args: never[]) => void> = {
  [OPS.save]: (player) => player.save(),
  [OPS.restore]: (player) => player.restore(),
  [OPS.transform]: (player, ...matrix: number[]) => {
    player.transform(matrix as unknown as Matrix);
    player.isTransformUnused = true;
  },
  [OPS.setGState]: (player, entries: [string, unknown][]) => {
    for (const [key, value] of entries) player.setParameter(key, value);
  },
  [OPS.setLineWidth]: set('lineWidth'),
  [OPS.setFillRGBColor]: set('fill'),
  [OPS.setStrokeRGBColor]: set('stroke'),
  [OPS.setFillColorN]: (player) => set('fill')(player, undefined),
  [OPS.setStrokeColorN]: (player) => set('stroke')(player, undefined),
  [OPS.clip]: (player) => {
    player.isClipPending = true;
  },
  [OPS.eoClip]: (player) => {
    player.isClipPending = true;
  },
  [OPS.constructPath]: (player, paint: number, [path]: [ArrayLike<number> | null], corners: Corners | null) =>
    player.drawPath(paint, path, corners),
  [OPS.shadingFill]: (player) => player.canvas.shade(player.state.clip),
  [OPS.beginText]: (player) => {
    player.startLine(IDENTITY);
    player.isInText = true;
    player.isTransformUnused = false;
  },
  [OPS.endText]: (player) => {
    player.isInText = false;
  },
  [OPS.setFont]: (player, id: string, size: number) => player.setFont(id, size),
  [OPS.setCharSpacing]: set('charSpacing'),
  [OPS.setWordSpacing]: set('wordSpacing'),
  [OPS.setHScale]: (player, percent: number) => set('stretch')(player, percent / 100),
  [OPS.setLeading]: set('leading'),
  [OPS.setTextRise]: set('rise'),
  [OPS.setTextRenderingMode]: set('renderMode'),
  [OPS.setTextMatrix]: (player, matrix: Matrix) => player.startLine(matrix),
  [OPS.moveText]: (player, x: number, y: number) => player.moveText(x, y),
  [OPS.setLeadingMoveText]: (player, x: number, y: number) => {
    player.state.leading = -y;
    player.moveText(x, y);
  },
  [OPS.nextLine]: (player) => player.moveText(0, -player.state.leading),
  [OPS.showText]: (player, glyphs: (Glyph | number)[]) => {
    player.isDamaged ||= !player.state.typeface;
    player.canvas.showText(glyphs, player.state, player.marking);
  },
  // Our build of pdf.js writes this where it has passed over an error: see scripts/build/pdfjs.ts.
  [OPS.beginCompat]: (player) => {
    player.isDamaged = true;
  },
  [OPS.beginMarkedContent]: (player, tag: { name: string } | null) => player.beginMarking(tag?.name ?? ''),
  [OPS.beginMarkedContentProps]: (player, name: string, properties: unknown, actual: string | null) =>
    player.beginMarking(name, properties, actual),
  [OPS.endMarkedContent]: (player) => player.markings.pop(),
  [OPS.paintFormXObjectBegin]: (player, matrix: Matrix | null, corners: Corners | null) => {
    player.isTransformUnused = false;
    player.save();
    player.transform(matrix);
    player.clipTo(corners);
  },
  [OPS.paintFormXObjectEnd]: (player) => player.restore(),
  [OPS.beginGroup]: (player, { smask }: Group) => {
    player.save();
    const { state } = player;
    Object.assign(state, { groupAlpha: state.groupAlpha * state.fillAlpha, fillAlpha: 1, strokeAlpha: 1 });
    // What a group draws is blended as the group is, whatever it sets for itself.
    if (state.isBlended || state.isMasked) state.isClipShaped = true;
    if (smask) player.maskDepth++;
  },
  [OPS.endGroup]: (player, { smask }: Group) => {
    player.restore();
    if (smask) player.maskDepth--;
  },
  [OPS.beginAnnotation]: (player, _id: string, corners: Corners, transform: Matrix, matrix: Matrix) =>
    player.beginAnnotation(corners, transform, matrix),
};

/** Paints a page on `canvas`. Gives false if it is damaged, or breaks off in the middle of some text. */
export function play(
  { fnArray, argsArray }: { fnArray: number[]; argsArray: (never[] | null)[] },
  canvas: Canvas,
  resources: Resources,
  view: { matrix: Matrix; page: Rect },
): boolean {
  const player = new Player(canvas, resources, firstState(view.matrix, view.page));
  for (let at = 0; at < fnArray.length; at++) HANDLERS[fnArray[at] as number]?.(player, ...(argsArray[at] ?? []));
  player.drawSkippedPicture();
  return !player.isDamaged && !player.isInText;
}
