import type { Block } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';

const ADVERT_LABEL =
  /^\W*(?:advert(?:isement)?s?|sponsored(?: content| links)?|anzeige|werbung|publicité|publicidade?|pubblicità|story continues below.*)\W*$/;
const TEASER_LABEL =
  /^\W*(?:related(?: \w+)?|read (?:more|next|also)|also read|more (?:from|on|like) .*|recommended(?: \w+){0,2}|you (?:may|might) also (?:like|enjoy)|lesen sie auch|auch interessant|mehr zum thema|à lire aussi|lire aussi|leia também|lee también) ?(?::|$)/;
const MAX_LABEL_CHARS = 30;

const isLink = (block: Block | undefined): boolean => !!block && block.linkChars > 0.7 * block.text.length;

/** Advert labels and "Related:" links are set inside an article's own markup, where only their words give them away. */
export function mendTeasers(decision: Decision): void {
  const { blocks, kept, survey } = decision;
  for (let at = 0; at < survey.judged.length; at++) {
    const id = survey.judged[at] as number;
    if (!kept[id] && !kept[id + 1]) continue;
    const { text, linkChars, kind } = blocks[id] as Block;
    if (
      text.length - linkChars > MAX_LABEL_CHARS ||
      linkChars === text.length ||
      kind === 'code' ||
      kind === 'row' ||
      id === survey.title
    )
      continue;
    const label = text.slice(0, 2 * MAX_LABEL_CHARS).toLowerCase();
    // A manual's section of related pages is part of it.
    const isSeeAlso = decision.type === 'docs' && kind === 'heading';
    let end = id;
    if (kind !== 'heading' && ADVERT_LABEL.test(label)) end = id + 1;
    else if (!isSeeAlso && (linkChars > 0 || isLink(blocks[id + 1])) && TEASER_LABEL.test(label)) {
      for (end = id + 1; linkChars === 0 && isLink(blocks[end]); ) end++;
    }
    decision.set(id, end, false, 'boilerplate');
  }
}
