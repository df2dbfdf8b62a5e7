import type { Block, Box } from '../../../page/page.ts';
import { CREDIT_LABELS } from '../../../text/site-words.ts';
import { Totals } from '../../totals.ts';
import type { Decision } from '../decision.ts';
import { namesFurniture } from '../landmarks.ts';

const NEAR_BLOCKS = 4;
/** A caption that only says whose picture it is. */
const CREDIT = new RegExp(
  String.raw`^\W*(?:©|(?:${CREDIT_LABELS})\w*(?: \w+)? ?(?::|by |©))|^(?:\S+ ){0,3}\S*/ ?\S+(?: \S+)?$`,
  'i',
);

const isPictorial = ({ kind }: Block): boolean => kind === 'image' || kind === 'rule' || kind === 'caption';

function keepCaptioned(decision: Decision, { id, box }: Block): void {
  const { blocks, boxes } = decision;
  const figure = boxes[(boxes[box] as Box).parent];
  if (figure?.role !== 'figure') return;
  for (let at = id - 1; at >= figure.start && blocks[at]?.kind === 'image'; at--) decision.keep(at);
}

export function matchPicturesToText(decision: Decision): void {
  const { blocks, boxes, survey, kept } = decision;
  const pictorial: Block[] = [];
  const [sums, keptSums] = [new Int32Array(blocks.length + 1), new Int32Array(blocks.length + 1)];
  for (let id = 0, sum = 0, keptSum = 0; id < blocks.length; sums[++id] = sum, keptSums[id] = keptSum) {
    const block = blocks[id] as Block;
    if (isPictorial(block)) pictorial.push(block);
    else {
      sum += block.text.length;
      if (kept[id]) keptSum += block.text.length;
    }
  }
  const [prose, keptProse] = [new Totals(sums), new Totals(keptSums)];
  for (const block of pictorial) {
    const { id, kind } = block;
    if (decision.reasons[id]) continue;
    let belongs =
      keptProse.between(Math.max(0, id - NEAR_BLOCKS), Math.min(blocks.length, id + NEAR_BLOCKS + 1)) > 0 &&
      !(block.names && namesFurniture(block.names));
    let index = block.box;
    for (
      let box = boxes[index] as Box;
      belongs && index > 0 && (prose.in(box) === 0 || box.role === 'figure');
      box = boxes[index] as Box
    ) {
      belongs = box.role === 'figure' || survey.facts[index]?.apart !== index;
      index = box.parent;
    }
    const setting = boxes[index] as Box;
    belongs &&= keptProse.in(setting) > 0.5 * prose.in(setting);
    belongs &&=
      kind === 'caption'
        ? !(block.text.length < 80 && CREDIT.test(block.text))
        : id >= survey.title - 2 || !!kept[id - 1];
    if (belongs) decision.keep(id);
  }
  for (const block of pictorial) if (block.kind === 'caption' && kept[block.id]) keepCaptioned(decision, block);
}
