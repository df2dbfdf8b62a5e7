import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../test/support/browsers.ts';
import { SYSTEM_IDS, SYSTEMS, type SystemId, TIMED_CALL, type Timed } from '../extraction/extraction.ts';
import { bundleSystems } from '../extraction/measure.ts';
import { lostLines, renderedText, wordsOf } from '../extraction/score.ts';
import { MANUALS, pagesOf } from './manuals.ts';

interface Lines {
  /** The visible paragraphs, rows, items, samples and headings of the content, but for bare links. */
  wanted: string[];
  /** Those outside it, and bare links there too. */
  clutter: string[];
}

const MIN_CLUTTER_WORDS = 3;

/** It runs in a page, as source text, so it defines no inner functions by name. */
function readLines(content: string, furniture: string): Lines {
  const runs = new Map<Element, { text: string; unlinked: string }>();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    let block = node.parentElement as Element;
    const isShown = block.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!isShown || block.closest('button, select, .headerlink, .viewcode-link, .linenos, .lineno')) continue;
    const isLinked = block.closest('a[href]') !== null;
    while (/^(?:inline|contents)/.test(getComputedStyle(block).display)) block = block.parentElement as Element;
    let clip: Element | null = block;
    while (clip && (clip.getBoundingClientRect().height > 0 || getComputedStyle(clip).overflowY === 'visible'))
      clip = clip.parentElement;
    // What a box of no height clips is not shown either.
    if (clip) continue;
    const run = runs.get(block) ?? { text: '', unlinked: '' };
    runs.set(block, run);
    run.text += (node.previousSibling?.nodeName === 'BR' ? ' ' : '') + node.textContent;
    if (!isLinked) run.unlinked += node.textContent;
  }
  const lines: Lines = { wanted: [], clutter: [] };
  for (const [block, { text, unlinked }] of runs) {
    if (!block.closest(content) || block.closest(furniture)) lines.clutter.push(text);
    else if (/[\p{L}\p{N}]/u.test(unlinked)) lines.wanted.push(text);
  }
  return lines;
}

/** What a copy has lost, and the lines of clutter that it has added. */
function faultsOf({ markdown, title = '' }: Timed, { wanted, clutter }: Lines): { lost: string[]; added: string[] } {
  const text = renderedText(markdown);
  const spaced = (line: string): string => ` ${wordsOf(line).join(' ')} `;
  const [copy, own] = [spaced(text), spaced([title, ...wanted].join(' '))];
  // Where markup parts two words that the page joins, or the reverse, the line is still there.
  const letters = wordsOf(text).join('');
  const lost = lostLines(text, wanted).filter((line) => !letters.includes(wordsOf(line).join('')));
  const isAdded = (line: string): boolean =>
    wordsOf(line).length >= MIN_CLUTTER_WORDS && copy.includes(spaced(line)) && !own.includes(spaced(line));
  return { lost, added: clutter.filter(isAdded) };
}

/** Quality on pages that have their style sheets and scripts, which saved pages lack. It needs no data folder. */
export async function run(): Promise<void> {
  const scripts = await bundleSystems();
  const browser = await launchChromium();
  const tab = await browser.newPage();
  const rows: Record<string, Record<string, number>> = {};
  const count = (row: string, column: string, holds: boolean): void => {
    rows[row] ??= {};
    rows[row][column] = (rows[row][column] ?? 0) + Number(holds);
  };
  for (const manual of MANUALS) {
    const files = pagesOf(manual, 'measure');
    if (files.length === 0) console.log(`Skipped ${manual.name}, which is not installed.`);
    const names = [manual.name, manual.isHeldOut ? 'All manuals held out' : 'All manuals trained on'];
    for (const file of files) {
      await tab.goto(pathToFileURL(file).href);
      const lines = await tab.evaluate(readLines, manual.content, manual.furniture ?? ':not(*)');
      if (lines.wanted.length === 0) continue;
      const faults = {} as Record<SystemId, ReturnType<typeof faultsOf>>;
      for (const id of SYSTEM_IDS) {
        await tab.evaluate(scripts[id]);
        faults[id] = faultsOf((await tab.evaluate(TIMED_CALL)) as Timed, lines);
      }
      for (const name of names) {
        count(name, 'pages', true);
        for (const id of SYSTEM_IDS) {
          count(name, `${SYSTEMS[id]}: whole`, faults[id].lost.length === 0);
          count(name, `${SYSTEMS[id]}: and clean`, faults[id].lost.length + faults[id].added.length === 0);
        }
      }
      for (const [fault, [line, ...more]] of Object.entries(faults.winnow))
        if (line) console.log(`${file} ${fault} ${more.length + 1}: ${JSON.stringify(line.trim().slice(0, 70))}`);
    }
  }
  await browser.close();
  console.table(rows);
}
