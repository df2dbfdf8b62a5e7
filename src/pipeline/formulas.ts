import { plainText, visitInlines } from '../page/inline.ts';
import type { Block, Inline } from '../page/page.ts';
import type { Problem } from '../page/problem.ts';
import { sayCount } from '../page/say.ts';

export type MathmlLoader = () => Promise<(mathml: string) => string>;

const MAX_MATHML_CHARS = 100_000;

/** Gives TeX, in place, to the formulas that came as MathML. The converter is large, and loads only for them. */
export async function convertFormulas(blocks: Block[], load: MathmlLoader): Promise<Problem[]> {
  const pending: [Block, Extract<Inline, { type: 'math' }>][] = [];
  for (const block of blocks)
    visitInlines(block, (item) => item.type === 'math' && item.mathml && pending.push([block, item]));
  if (pending.length === 0) return [];
  const convert = await load();
  let failures = 0;
  for (const [block, formula] of pending) {
    const { mathml } = formula;
    if (!mathml) continue;
    try {
      const tex = mathml.length <= MAX_MATHML_CHARS ? convert(mathml).replace(/\s+/g, ' ').trim() : '';
      if (!tex) throw new Error('No TeX');
      formula.tex = tex;
      delete formula.mathml;
      if (block.kind === 'math') block.text = plainText(block.content);
    } catch {
      failures++;
    }
  }
  return failures > 0 ? [{ code: 'formula', message: sayCount('formulasPlain', failures) }] : [];
}
