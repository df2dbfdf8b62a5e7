import { checkBudget, overBudget } from '../filters/budget.ts';
import type { Clip, Size } from '../page/clip.ts';
import type { ClipOptions, OutputOptions } from '../page/options.ts';
import { Pace } from '../page/pace.ts';
import type { Page } from '../page/page.ts';
import { whatIsMissing } from '../page/problem.ts';
import { dropsTitle } from '../page/title-block.ts';
import type { TreeElement } from '../page/tree.ts';
import type { Sifting, Verdict } from '../page/verdict.ts';
import { element } from '../render/element.ts';
import { toHtml } from '../render/html.ts';
import { MarkdownWriter, toMarkdown } from '../render/markdown/markdown.ts';
import { toPlainText } from '../render/plain-text.ts';
import { properties } from '../render/properties.ts';
import { sourceLine } from '../render/source-line.ts';
import { buildTree } from '../render/tree.ts';
import { estimateTokens } from '../text/tokens.ts';
import { countWords } from '../text/words.ts';
import { convertFormulas, type MathmlLoader } from './formulas.ts';
import { type Share, shareBudget } from './share-budget.ts';

/** The libraries that few copies need. Each host decides how they load. */
export interface Loaders {
  mathml: MathmlLoader;
  yaml(): Promise<(data: object) => string>;
}

function once<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** The title, then for an excerpt its source, then the content. */
function documentTree(page: Page, kept: boolean[], options: OutputOptions, sifting?: Sifting): TreeElement {
  const tree = buildTree(page, kept, options, sifting?.excerpt);
  const { title, url } = page.metadata;
  if (sifting?.excerpt) tree.children.unshift(...sourceLine(url));
  if (title && !(sifting && dropsTitle(page, sifting.verdicts))) tree.children.unshift(element('h1', [title]));
  return tree;
}

function sizeOf(text: string, counted: string): Size {
  return { words: countWords(text), tokens: estimateTokens(counted) };
}

/** Writes what the filters kept. It needs no DOM. */
export async function compose(
  page: Page,
  sifting: Sifting,
  options: OutputOptions & Pick<ClipOptions, 'signal'>,
  loaders: Loaders,
): Promise<Clip> {
  const pace = new Pace(options.signal);
  const { maxTokens } = options;
  checkBudget(maxTokens);
  const problems = [...page.shortfalls, ...page.problems, ...sifting.problems];
  if (page.hasMathml) problems.push(...(await convertFormulas(page.blocks, loaders.mathml)));
  const head = options.frontMatter ? `---\n${(await loaders.yaml())(properties(page.metadata))}---\n\n` : '';
  const treeOf = (blocks: boolean[]): TreeElement => documentTree(page, blocks, options, sifting);
  const cite = options.links === 'citations';
  const write = (tree: TreeElement): string => head + toMarkdown(tree, cite).markdown;
  const countsText = options.budgetFor === 'text';

  const chosen = sifting.verdicts.map((verdict) => verdict.keep);
  const isEmpty = !chosen.includes(true);
  let kept = chosen;
  let tree = isEmpty ? element('article') : treeOf(kept);
  const writer = new MarkdownWriter(tree, cite);
  do if (pace.isDue()) await pace.pause();
  while (writer.step());
  let markdown = isEmpty ? '' : head + writer.finish().markdown;
  if (maxTokens !== undefined && estimateTokens(countsText ? toPlainText(tree) : markdown) > maxTokens) {
    const measure = ([tried]: Share[]): string => (countsText ? toPlainText : write)(treeOf((tried as Share).kept));
    kept = (shareBudget([{ page, sifting, kept }], maxTokens, options, measure)[0] as Share).kept;
    const lost = page.blocks.filter(({ id }) => chosen[id] && !kept[id]);
    problems.push(overBudget(lost, maxTokens));
    tree = treeOf(kept);
    markdown = write(tree);
  }

  const whole = once(() =>
    documentTree(
      page,
      page.blocks.map(() => true),
      options,
    ),
  );
  const html = once(() => (isEmpty ? '' : toHtml(tree)));
  const text = once(() => toPlainText(tree));
  const unfiltered = once(() => write(whole()));
  const references = once(
    () =>
      toMarkdown(options.links === 'none' ? buildTree(page, kept, { ...options, links: 'inline' }) : tree, true)
        .references,
  );
  const pageSize = once(() => {
    const all = toPlainText(whole());
    return sizeOf(all, countsText ? all : unfiltered());
  });
  const size = once(() => ({
    kept: sizeOf(text(), countsText ? text() : markdown),
    get page() {
      return pageSize();
    },
  }));
  return {
    markdown,
    metadata: page.metadata,
    pageType: sifting.pageType,
    blocks: page.blocks.map(({ id, text, page: number }) => {
      const { score, why } = sifting.verdicts[id] as Verdict;
      const judged = { text, kept: !!kept[id], score, why: chosen[id] && !kept[id] ? 'over-budget' : why };
      return number ? { ...judged, page: number } : judged;
    }),
    problems,
    missing: whatIsMissing(problems),
    get html() {
      return html();
    },
    get text() {
      return text();
    },
    get unfilteredMarkdown() {
      return unfiltered();
    },
    get references() {
      return references();
    },
    get size() {
      return size();
    },
  };
}
