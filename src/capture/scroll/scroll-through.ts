import { say } from '../../page/say.ts';
import type { DomAccess } from '../dom-access.ts';
import type { Draft } from '../draft.ts';
import type { Findings } from '../findings.ts';
import type { Reading } from '../reading.ts';
import { safely } from '../unshadow.ts';
import type { Visitor, WalkOptions } from '../walk.ts';
import { tryFades } from './fades.ts';
import { withScrolling } from './feed.ts';
import { CAUSES } from './report.ts';
import { type ScrollOptions, ScrollSession } from './session.ts';
import type { Undrawn } from './undrawn.ts';

/** Walks the page once more. `wrap` stands between the walk and the reader. */
export type ReadAgain = (wrap?: (reader: Visitor, draft: Draft) => Visitor) => Promise<Reading>;

function noteShown({ texts }: Draft, { shown }: Findings): void {
  for (const text of texts)
    for (let node = text.parentElement; node && !shown.has(node); node = safely(node).parentElement) shown.add(node);
}

/** Scrolls to what waits to fade in, reads the page again through its lists, and puts every position back. */
export async function scrollThrough(
  first: Reading,
  source: DomAccess,
  undrawn: Map<Element, Undrawn>,
  options: ScrollOptions & WalkOptions,
  readAgain: ReadAgain,
): Promise<Reading> {
  const { findings } = source;
  const ahead = [...findings.waiting].filter(([, { isAhead }]) => isAhead);
  const session = new ScrollSession(source, options);
  noteShown(first.draft, findings);
  try {
    if (ahead.length > 0) await tryFades(findings, session);
    await session.restore();
    const { stop } = session;
    let unreached = undrawn;
    const reading = await readAgain((reader, draft) => {
      unreached = new Map(undrawn);
      return withScrolling(reader, draft, unreached, session, options);
    });
    if ([...undrawn.keys()].some((element) => unreached.has(element) && safely(element).isConnected === false))
      reading.draft.report('not-drawn', say('listReplaced'), say('missingListPart'));
    if (stop && ahead.some(([node, { isExpected }]) => !isExpected && !findings.appears.has(node)))
      reading.draft.report('not-drawn', CAUSES[stop](), say('missingScrolledText'));
    return reading;
  } finally {
    await session.end();
  }
}
