import { lex, type NoteToken } from '../../../destinations/note/lex.ts';
import { checkBudget, overBudget } from '../../../filters/budget.ts';
import type { Searching } from '../../../filters/query/across-pages.ts';
import type { Block, Page } from '../../../page/page.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Verdict } from '../../../page/verdict.ts';
import { namedShortfalls, passageFinder } from '../../../pipeline/digest.ts';
import { type Share, shareBudget } from '../../../pipeline/share-budget.ts';
import { estimateTokens } from '../../../text/tokens.ts';
import { headMarkdown, markdownOf } from './markdown.ts';
import type { Clipping } from './store/records.ts';

export interface Combined {
  markdown: string;
  /** How many clips have a share in it. */
  included: number;
  problems: Problem[];
}

/** A clip as a page whose blocks' text is their Markdown, so that ranking and the budget work as for any page. */
interface ChosenClip {
  page: Page;
  head: string;
  /** Footnotes and cited addresses, by the text that refers to them. */
  definitions: Map<string, string>;
}

/** Code and escaped signs come first, so that nothing in them is taken for a label. */
const LABELS = /\\.|(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)|\[\^[^\]\s]+\]|\]\[\d+\]|^\[\d+\](?=:)/gm;

/** A citation is found together with the bracket that closes its text. */
const labelIn = (found: string): string => found.replace(/^\]/, '');

function labelOf(token: NoteToken): string | undefined {
  return token.type === 'footnote' ? `[^${token.label}]` : token.type === 'def' ? `[${token.tag}]` : undefined;
}

/** Every clip numbers its footnotes and citations from 1. */
function relabel(markdown: string, next: () => number): string {
  const numbers = new Map(
    lex(markdown)
      .flatMap((token) => labelOf(token) ?? [])
      .map((label) => [label, next()]),
  );
  return markdown.replace(LABELS, (found) => {
    const number = numbers.get(labelIn(found));
    return number ? found.replace(/[^[\]^]+/, String(number)) : found;
  });
}

function sourceOf(clipping: Clipping, nextLabel: () => number): ChosenClip {
  const { metadata, title, problems } = clipping.entry;
  const markdown = markdownOf(clipping).replace(/^(?:# .*\n+)?(?:Source: [<[]?(?:https?|file):.*\n+)?/, '');
  const blocks: Block[] = [];
  const definitions = new Map<string, string>();
  const headings: Block[] = [];
  const add = (text: string, kind: Block['kind'], heading = headings.at(-1)?.id ?? -1): Block => {
    const block = {
      id: blocks.length,
      kind,
      text,
      heading,
      content: [],
      box: 0,
      linkChars: 0,
      controlChars: 0,
      folded: false,
    };
    blocks.push(block);
    return block;
  };
  for (const token of lex(relabel(markdown, nextLabel))) {
    const [label, raw] = [labelOf(token), token.raw.trimEnd()];
    if (label) definitions.set(label, raw);
    else if (token.type === 'heading') {
      while ((headings.at(-1)?.level ?? 0) >= token.depth) headings.pop();
      headings.push(Object.assign(add(`\n${raw}\n`, 'heading'), { level: token.depth }));
    } else if (token.type === 'list') {
      for (const [index, item] of token.items.entries())
        add(`${index === 0 || token.loose ? '\n' : ''}${item.raw.trimEnd()}\n`, 'paragraph');
    } else if (token.type === 'table') {
      // A row needs the header as a paragraph needs its heading.
      const [header, rule, ...rows] = raw.split('\n');
      const { id } = add(`\n${header}\n${rule}\n`, 'heading');
      for (const row of rows) add(`${row}\n`, 'paragraph', id);
    } else if (raw) add(`\n${raw}\n`, 'paragraph');
  }
  // A clip that is only its title still has a place in the document.
  if (blocks.length === 0) add('', 'paragraph');
  const page: Page = {
    metadata: { ...metadata, title },
    blocks,
    boxes: [{ parent: -1, tag: 'article', names: '', start: 0, end: blocks.length, elements: 0 }],
    declaredTypes: [],
    isSelection: false,
    shortfalls: problems.flatMap(({ missing, ...problem }) => (missing ? { ...problem, missing } : [])),
    problems: [],
  };
  return { page, head: headMarkdown(clipping.entry), definitions };
}

function writeShare({ head, page, definitions }: ChosenClip, kept: boolean[]): string {
  let body = '';
  for (const { id, text, heading } of page.blocks) {
    // An item whose neighbour was left out must not run on from the paragraph before it.
    const isAdrift = !text.startsWith('\n') && !kept[id - 1] && !page.blocks[heading]?.text.startsWith('\n|');
    if (kept[id]) body += isAdrift ? `\n${text}` : text;
  }
  const used = new Set<string>();
  const texts = [body];
  for (const text of texts) {
    for (const [found] of text.matchAll(LABELS)) {
      const label = labelIn(found);
      const definition = definitions.get(label);
      if (definition && !used.has(label)) texts.push(definition);
      used.add(label);
    }
  }
  return (
    head +
    body +
    texts
      .slice(1)
      .map((definition) => `\n${definition}\n`)
      .join('')
  );
}

/** Prepares clips to be put into one document, for any number of queries and budgets. Their Markdown stays as it is. */
export function combiner(
  clippings: Clipping[],
): (query: string, maxTokens: number | undefined, how?: Searching) => Promise<Combined> {
  let label = 0;
  const sources = clippings.map((clipping) => sourceOf(clipping, () => ++label));
  const whole: Verdict = { keep: true, score: 1, why: 'whole-page' };
  const pages = sources.map(({ page }) => ({
    page,
    sifting: { verdicts: page.blocks.map(() => whole), problems: [], excerpt: false },
  }));
  const matching = passageFinder(pages);
  const write = (shares: Share[]): string =>
    shares
      .flatMap(({ kept }, index) => (kept.includes(true) ? writeShare(sources[index] as ChosenClip, kept) : []))
      .join('\n---\n\n');

  return async (query, maxTokens, how) => {
    checkBudget(maxTokens);
    const found = query.trim() ? await matching({ query }, how) : { pages, problems: [] };
    const chosen = found.pages.map((each) => ({ ...each, kept: each.sifting.verdicts.map(({ keep }) => keep) }));
    const isOver = maxTokens !== undefined && estimateTokens(write(chosen)) > maxTokens;
    const shares = isOver ? shareBudget(chosen, maxTokens, {}, write) : chosen;
    const lost = chosen.flatMap(({ page, kept }, index) =>
      page.blocks.filter(({ id }) => kept[id] && !shares[index]?.kept[id]),
    );
    return {
      markdown: write(shares),
      included: shares.filter(({ kept }) => kept.includes(true)).length,
      problems: [...found.problems, ...(isOver ? [overBudget(lost, maxTokens)] : []), ...namedShortfalls(shares)],
    };
  };
}
