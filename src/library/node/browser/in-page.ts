import * as captions from '../../../captions/transcribe.ts';
import { capture } from '../../../capture/capture.ts';
import { scrollThrough } from '../../../capture/scroll/scroll-through.ts';
import { type Leads, leadsOf } from '../../../crawl/leads.ts';
import type { Page } from '../../../page/page.ts';
import { type Problem, WinnowError } from '../../../page/problem.ts';

// This runs in the page, in a world of its own that the page's scripts cannot reach.

export interface Order {
  url: string;
  wanted?: 'site' | 'next' | undefined;
  /** What `videoJsTracks` gave in the page's own world. */
  tracks?: string;
  /** The pages of `closedFrames`, in their order. */
  frames?: (Page | undefined)[];
}

export interface Report {
  captured: { page: Page } | { problem: Problem };
  leads?: Leads | undefined;
}

/** The frames of other sites that the last reading came to. */
export const closedFrames: Element[] = [];

async function captured({ url, frames = [], tracks = '' }: Order): Promise<Report['captured']> {
  const known = new Map(closedFrames.splice(0).map((frame, index) => [frame, frames[index]]));
  const readFrames = async (found: Element[]): Promise<(Page | undefined)[]> => {
    closedFrames.push(...found);
    return found.map((frame) => known.get(frame));
  };
  try {
    return {
      page: (
        await capture(document, {
          url,
          readFrames,
          inPageWorld: async () => tracks,
          loadCaptions: async () => captions,
          loadScrolling: async () => ({ scrollThrough }),
        })
      ).page,
    };
  } catch (error) {
    return {
      problem: { code: error instanceof WinnowError ? error.code : 'failed', message: (error as Error).message },
    };
  }
}

/** Takes an `Order` and gives a `Report`, both as JSON, which a driver passes on far sooner than objects. */
export async function read(json: string): Promise<string> {
  const order: Order = JSON.parse(json);
  const report: Report = { captured: await captured(order) };
  report.leads = order.wanted && leadsOf(document, order.url, order.wanted);
  return JSON.stringify(report);
}
