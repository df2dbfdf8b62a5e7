import { judgeNone } from '../filters/none.ts';
import type { Judges } from '../page/verdict.ts';
import { plainJudgesFor } from './plain-judges.ts';

let modelJudges: Promise<Pick<Judges, 'llm' | 'semantic'>> | undefined;

/** Made once, because they cache the models' answers. */
function loadModelJudges(): NonNullable<typeof modelJudges> {
  modelJudges ??= Promise.all([
    import('../providers/connect.ts'),
    import('../filters/llm/llm.ts'),
    import('../filters/semantic.ts'),
  ]).then(([{ connect }, { createLlmJudge }, { createSemanticJudge }]) => ({
    llm: createLlmJudge(connect),
    semantic: createSemanticJudge(connect),
  }));
  return modelJudges;
}

/** Every block filter. Those that a plain clip does not need load when first used. A PDF has no document. */
export function judgesFor(document?: Document): Judges {
  const keepAll: Judges['article'] = (_filter, ...input) => judgeNone({ type: 'none' }, ...input);
  return {
    ...plainJudgesFor(document),
    article: document
      ? async (...input) => (await import('../filters/article.ts')).judgeArticle(document)(...input)
      : keepAll,
    bm25: async (...input) => (await import('../filters/query/bm25.ts')).judgeBm25(...input),
    cosine: async (...input) => (await import('../filters/query/cosine.ts')).judgeCosine(...input),
    llm: async (...input) => (await loadModelJudges()).llm(...input),
    semantic: async (filter, ...rest) =>
      filter.provider?.kind === 'local'
        ? (await import('./local.ts')).localJudge(filter.provider)({ ...filter, type: 'bm25' }, ...rest)
        : (await loadModelJudges()).semantic(filter, ...rest),
  };
}
