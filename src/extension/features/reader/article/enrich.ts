import type { Host } from '../../../content/host.ts';
import { adoptStyles } from '../../../content/overlay.ts';
import type { Syntax } from '../syntax.ts';
import type { Tex } from '../tex.ts';

const SLICE_MS = 12;

function colour(pre: HTMLElement, syntax: Syntax): void {
  const tokens = syntax.colour(pre.textContent ?? '', pre.dataset.language);
  if (!tokens) return;
  const coloured = document.createDocumentFragment();
  for (const token of tokens) coloured.append(token);
  pre.firstElementChild?.replaceChildren(coloured);
}

/** A formula that cannot be typeset stays as its source. */
function typeset(holder: HTMLElement, tex: Tex): void {
  const isDisplay = holder.classList.contains('display');
  const math = tex.typeset(holder.textContent ?? '', isDisplay);
  if (!math) return;
  holder.replaceChildren(math);
  holder.classList.add('typeset');
  if (isDisplay) holder.tabIndex = 0;
}

/** Typesets formulas and colours code, in slices so that the text can be read meanwhile. Each library loads on need. */
export async function enrich(article: HTMLElement, { load }: Host, signal: AbortSignal): Promise<void> {
  const [tex, syntax] = await Promise.all([
    article.querySelector('.math') && load('tex'),
    article.querySelector('pre') && load('syntax'),
  ]);
  if (signal.aborted) return;
  if (tex) adoptStyles(article.getRootNode() as ShadowRoot, tex.css, signal);
  let pauseAt = performance.now() + SLICE_MS;
  for (const element of article.querySelectorAll<HTMLElement>('.math, pre')) {
    if (element.localName === 'pre') colour(element, syntax as Syntax);
    else typeset(element, tex as Tex);
    if (performance.now() < pauseAt) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return;
    pauseAt = performance.now() + SLICE_MS;
  }
}
