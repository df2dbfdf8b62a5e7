import type { Layout } from '../../page/page.ts';
import type { Candidate } from './candidate.ts';

/** Wider than any window, so that a place and a width make one key. */
const MAX_WIDTH_PX = 0x4000;

const trackOf = ({ left, width }: Layout): number => left * MAX_WIDTH_PX + width;

/** How the likely content is drawn. Everything is measured against that, so the window's size and direction do not count. */
export class MainLayout {
  /** The place and width that most of the likely content has, and its type. Absent where nothing was laid out. */
  private readonly main: Layout | undefined;
  private readonly likelyByTrack = new Map<number, number>();
  private readonly likely: number;
  /** In thousandths of the widest block's width. With no style sheets, the text fills the window. */
  readonly narrowness: number = -1;

  constructor(judged: Candidate[]) {
    let main: Layout | undefined;
    let most = 0;
    let all = 1;
    let widest = 1;
    for (const { block, likely } of judged) {
      const { layout } = block;
      if (!layout) continue;
      const inTrack = (this.likelyByTrack.get(trackOf(layout)) ?? 0) + likely;
      this.likelyByTrack.set(trackOf(layout), inTrack);
      all += likely;
      if (layout.width > widest) widest = layout.width;
      if (inTrack <= most) continue;
      // Headings and small print share the track of the text, but are short.
      if (!main || trackOf(main) !== trackOf(layout) || 4 * likely > inTrack) main = layout;
      most = inTrack;
    }
    this.main = main;
    this.likely = all;
    if (main) this.narrowness = (1000 * main.width) / widest;
  }

  /** In thousandths: how much of the block is in line with the text, its width and type against the text's, and its track's share of the content. */
  compare(layout: Layout | undefined): number[] {
    const { main } = this;
    if (!main || !layout) return UNKNOWN;
    const { left, width, fontPx } = layout;
    return [
      (1000 * Math.max(0, Math.min(left + width, main.left + main.width) - Math.max(left, main.left))) / width,
      (1000 * width) / main.width,
      (1000 * fontPx) / (main.fontPx || 1),
      (1000 * (this.likelyByTrack.get(trackOf(layout)) ?? 0)) / this.likely,
    ];
  }
}

/** With no layout, a block passes for one that is set as the text is. */
const UNKNOWN = [1000, 1000, 1000, 1000];
