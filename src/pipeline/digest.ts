import { checkBudget, overBudget } from '../filters/budget.ts';
import { restoreContext } from '../filters/context.ts';
import { type Searching, searchAcross } from '../filters/query/across-pages.ts';
import type { Size } from '../page/clip.ts';
import type { FilterOf, OutputOptions } from '../page/options.ts';
import type { Metadata } from '../page/page.ts';
import { type Problem, type Shortfall, whatIsMissing } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { TreeElement } from '../page/tree.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { element } from '../render/element.ts';
import { toMarkdown } from '../render/markdown/markdown.ts';
import { toPlainText } from '../render/plain-text.ts';
import { sourceLine } from '../render/source-line.ts';
import { buildTree } from '../render/tree.ts';
import { estimateTokens } from '../text/tokens.ts';
import { countWords } from '../text/words.ts';
import { convertFormulas, type MathmlLoader } from './formulas.ts';
import { type Share, shareBudget } from './share-budget.ts';

/** With a query, passages are ranked across all the pages. `maxTokens` is for the whole document. */
export type DigestOptions = Omit<OutputOptions, 'frontMatter'> & Omit<FilterOf<'bm25'>, 'type'>;

export interface DigestPart {
  metadata: Metadata;
  /** This page's share as a document of its own. Empty when it is left out. */
  readonly markdown: string;
  /** What could not be read of the page. */
  shortfalls: Shortfall[];
  /** For each of the page's blocks, whether it is in the document. */
  kept: boolean[];
  leftOut?: 'no-match' | 'over-budget';
}

/** Many pages as one document. */
export interface Digest {
  markdown: string;
  size: Size;
  /** One for each page, in the order given. */
  parts: DigestPart[];
  problems: Problem[];
  /** What the document lacks, in a few words. Absent when it is whole. */
  missing?: string | undefined;
}

/** Moves a page's footnotes past those of the pages before it, and gives the highest number now in use. */
function renumberNotes(tree: TreeElement, offset: number): number {
  let highest = offset;
  const pending = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const number = Number(node.attributes['data-footnote']);
    if (number > 0) {
      node.attributes['data-footnote'] = String(number + offset);
      highest = Math.max(highest, number + offset);
    }
    for (const child of node.children) if (typeof child === 'object') pending.push(child);
  }
  return highest;
}

/** What a page stands under in a document of several. */
export function headOf({ title, url, published }: Metadata): TreeElement[] {
  return [element('h1', [title || url || say('pageUntitled')]), ...sourceLine(url, published)];
}

/** `numbered` counts the footnotes so far. */
function treeOf(shares: Share[], options: DigestOptions, numbered = { notes: 0 }): TreeElement {
  const sections = shares
    .filter(({ kept }) => kept.includes(true))
    .map(({ page, sifting, kept }, index) => {
      const tree = buildTree(page, kept, options, sifting.excerpt);
      numbered.notes = renumberNotes(tree, numbered.notes);
      return [...(index > 0 ? [element('hr')] : []), ...headOf(page.metadata), ...tree.children];
    });
  return element('article', sections.flat());
}

function write(tree: TreeElement, options: DigestOptions): string {
  return tree.children.length > 0 ? toMarkdown(tree, options.links === 'citations').markdown : '';
}

/** Gives the function that writes a document's next page, for one that is printed as its pages come. */
export function pageWriter(options: DigestOptions): (next: SiftedPage) => string {
  const numbered = { notes: 0 };
  return (next) =>
    write(treeOf([{ ...next, kept: next.sifting.verdicts.map(({ keep }) => keep) }], options, numbered), options);
}

/** Gives the function that narrows `pages` to the passages that answer a query. They are indexed at the first one. */
export function passageFinder(
  pages: SiftedPage[],
): (options: DigestOptions, how?: Searching) => Promise<{ pages: SiftedPage[]; problems: Problem[] }> {
  const candidates = pages.map(({ page, sifting }) => ({
    page,
    blocks: page.blocks.filter(({ id }) => sifting.verdicts[id]?.keep),
  }));
  let search: ReturnType<typeof searchAcross> | undefined;
  return async (options, how) => {
    search ??= searchAcross(candidates);
    const { verdicts: answers, problems } = await search({ ...options, type: 'bm25' }, how);
    const narrowed = pages.map(({ page, sifting }, index) => {
      const verdicts = [...sifting.verdicts];
      candidates[index]?.blocks.forEach(({ id }, position) => {
        verdicts[id] = answers[index]?.[position] as Verdict;
      });
      restoreContext(page, verdicts, true);
      return { page, sifting: { ...sifting, verdicts, excerpt: true } };
    });
    return { pages: narrowed, problems };
  };
}

/** What could not be read of the pages that have a share in a document, each under its page's name. */
export function namedShortfalls(shares: Share[]): Shortfall[] {
  return shares.flatMap(({ page, kept }) => {
    const name = page.metadata.title || page.metadata.url;
    return (kept.includes(true) ? page.shortfalls : []).map((shortfall) => ({
      ...shortfall,
      message: say('problemInPage', name, shortfall.message),
      missing: say('missingInPage', shortfall.missing, name),
    }));
  });
}

/** Prepares `pages` for any number of queries and budgets. */
export function digester(
  pages: SiftedPage[],
  mathml: MathmlLoader,
): (options: DigestOptions, how?: Searching) => Promise<Digest> {
  const matching = passageFinder(pages);
  let formulas: Promise<Problem[]> | undefined;

  return async (options, how) => {
    const { query, maxTokens } = options;
    checkBudget(maxTokens);
    formulas ??= convertFormulas(
      pages.flatMap(({ page }) => page.blocks),
      mathml,
    );
    const problems = [...(await formulas)];
    const found = query?.trim() ? await matching(options, how) : { pages, problems: [] };
    problems.push(...found.problems);
    const chosen = found.pages.map((each) => ({ ...each, kept: each.sifting.verdicts.map(({ keep }) => keep) }));
    let shares = chosen;
    let tree = treeOf(shares, options);
    let markdown = write(tree, options);
    if (maxTokens !== undefined && estimateTokens(markdown) > maxTokens) {
      shares = shareBudget(chosen, maxTokens, options, (tried) => write(treeOf(tried, options), options));
      const lost = chosen.flatMap(({ page, kept }, index) =>
        page.blocks.filter(({ id }) => kept[id] && !shares[index]?.kept[id]),
      );
      problems.push(overBudget(lost, maxTokens));
      tree = treeOf(shares, options);
      markdown = write(tree, options);
    }
    if (!markdown && pages.length > 0) problems.push({ code: 'no-match', message: say('noMatchInPages') });
    const parts = shares.map(
      (share, index): DigestPart => ({
        metadata: share.page.metadata,
        shortfalls: share.page.shortfalls,
        kept: share.kept,
        get markdown() {
          return write(treeOf([share], options), options);
        },
        ...(!share.kept.includes(true) && { leftOut: chosen[index]?.kept.includes(true) ? 'over-budget' : 'no-match' }),
      }),
    );
    problems.push(...namedShortfalls(shares));
    return {
      missing: whatIsMissing(problems),
      markdown,
      size: { words: countWords(toPlainText(tree)), tokens: estimateTokens(markdown) },
      parts,
      problems,
    };
  };
}
