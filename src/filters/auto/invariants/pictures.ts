import type { Block } from '../../../page/page.ts';
import { CREDIT_LABELS } from '../../../text/site-words.ts';
import { Totals } from '../../totals.ts';
import type { Candidate } from '../candidate.ts';
import type { Decision } from '../decision.ts';
import { namesFurniture } from '../landmarks.ts';
import type { Region } from '../regions.ts';

const NEAR_BLOCKS = 4;
const MAX_CREDIT_CHARS = 80;
/** A caption that only says whose picture it is. */
const CREDIT = new RegExp(
  String.raw`^\W*(?:©|(?:${CREDIT_LABELS})\w*(?: \w+)? ?(?::|by |©))|^(?:\S+ ){0,3}\S*/ ?\S+(?: \S+)?$`,
  'i',
);

const isPictorial = ({ kind }: Block): boolean => kind === 'image' || kind === 'rule' || kind === 'caption';

const proseChars = ({ block }: Candidate): number => (isPictorial(block) ? 0 : block.text.length);

function keepCaptioned({ region: { parent }, previous }: Candidate): void {
  if (parent?.box.role !== 'figure') return;
  for (let line = previous; line?.block.kind === 'image' && parent.holds(line.id); line = line.previous) line.keep();
}

/** The nearest region around a picture that holds prose, unless the picture is set apart from that. */
function settingOf({ region }: Candidate, prose: Totals): Region | undefined {
  let setting = region;
  for (; setting.parent && (prose.in(setting) === 0 || setting.box.role === 'figure'); setting = setting.parent)
    if (setting.box.role !== 'figure' && setting.apart === setting) return undefined;
  return setting;
}

export function matchPicturesToText({ candidates, titleId }: Decision): void {
  const pictorial = candidates.filter(({ block }) => isPictorial(block));
  if (pictorial.length === 0) return;
  const prose = Totals.of(candidates, proseChars);
  const kept = Totals.of(candidates, (candidate) => (candidate.isKept ? proseChars(candidate) : 0));
  for (const picture of pictorial) {
    const { id, kind, names, text } = picture.block;
    if (kept.between(id - NEAR_BLOCKS, id + NEAR_BLOCKS + 1) === 0 || (names && namesFurniture(names))) continue;
    const setting = settingOf(picture, prose);
    if (!setting || 2 * kept.in(setting) <= prose.in(setting)) continue;
    const isWanted =
      kind === 'caption'
        ? text.length >= MAX_CREDIT_CHARS || !CREDIT.test(text)
        : id >= titleId - 2 || picture.previous?.isKept;
    if (isWanted) picture.keep();
  }
  for (const picture of pictorial) if (picture.block.kind === 'caption' && picture.isKept) keepCaptioned(picture);
}
