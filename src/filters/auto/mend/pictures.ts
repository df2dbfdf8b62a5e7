import type { Block, Box } from '../../../page/page.ts';
import { Totals } from '../../totals.ts';
import type { Decision } from '../decision.ts';
import { isClutterBox, isClutterName } from './clutter.ts';

const NEAR_BLOCKS = 4;
/** A caption that only says whose picture it is. */
const CREDIT =
  /^\W*(?:©|(?:photo|foto|bild|image|picture|illustration|cr[eé]dit|source|quelle)\w*(?: \w+)? ?(?::|by |©))|^(?:\S+ ){0,3}\S*\/ ?\S+(?: \S+)?$/i;

const isPictorial = ({ kind }: Block): boolean => kind === 'image' || kind === 'rule' || kind === 'caption';

function keepCaptioned(decision: Decision, { id, box }: Block): void {
  const { blocks, boxes } = decision;
  const figure = boxes[(boxes[box] as Box).parent];
  if (figure?.role !== 'figure') return;
  for (let at = id - 1; at >= figure.start && blocks[at]?.kind === 'image'; at--) decision.set(at, at + 1, true);
}

/** The model reads text, so pictures, players and rules follow the text around them, and captions their pictures. */
export function mendPictures(decision: Decision): void {
  const { blocks, boxes, survey, kept } = decision;
  const pictorial = blocks.filter(isPictorial);
  if (pictorial.length === 0) return;
  const prose = Totals.of(blocks, (block) => (isPictorial(block) ? 0 : block.text.length));
  const keptProse = Totals.of(blocks, ({ id }) => (kept[id] || id === survey.title ? prose.between(id, id + 1) : 0));
  for (const block of pictorial) {
    const { id, kind } = block;
    if (decision.settled[id]) continue;
    let belongs =
      keptProse.between(Math.max(0, id - NEAR_BLOCKS), Math.min(blocks.length, id + NEAR_BLOCKS + 1)) > 0 &&
      !isClutterName(block.names);
    let index = block.box;
    for (
      let box = boxes[index] as Box;
      belongs && index > 0 && (prose.in(box) === 0 || box.role === 'figure');
      box = boxes[index] as Box
    ) {
      belongs = box.role === 'figure' || !isClutterBox(survey, index);
      index = box.parent;
    }
    const setting = boxes[index] as Box;
    belongs &&= keptProse.in(setting) > 0.5 * prose.in(setting);
    if (kind !== 'caption') kept[id] = Number(belongs && (id >= survey.title - 2 || !!kept[id - 1]));
    else if (belongs && !(block.text.length < 80 && CREDIT.test(block.text))) kept[id] = 1;
  }
  for (const block of pictorial) if (block.kind === 'caption' && kept[block.id]) keepCaptioned(decision, block);
}
