import { onTestFinished } from 'vitest';
import { createLlmJudge } from '../../src/filters/llm/llm.ts';
import type { Provider } from '../../src/page/options.ts';
import type { Block, Page } from '../../src/page/page.ts';
import { connect } from '../../src/providers/connect.ts';
import { startModelServer } from '../stand-ins/model-server.ts';

export const SAMPLE = ['# Bread', 'Knead the dough.', 'Special offer: half price!', 'Bake the loaf.'];
export const SAMPLE_KEPT = [true, true, false, true];

export async function serve(preset: Parameters<typeof startModelServer>[0]) {
  const server = await startModelServer(preset);
  onTestFinished(server.close);
  return server;
}

/** A line that starts with # signs is a heading. */
export function pageOf(lines: string[]): Page {
  const open: Block[] = [];
  const blocks = lines.map((line, id) => {
    const level = /^#+(?= )/.exec(line)?.[0].length;
    while (level && (open.at(-1)?.level ?? 0) >= level) open.pop();
    const text = level ? line.slice(level + 1) : line;
    const block: Block = {
      ...{ id, text, content: [text], box: 0, linkChars: 0, controlChars: 0, folded: false },
      ...{ kind: level ? 'heading' : 'paragraph', level, heading: open.at(-1)?.id ?? -1 },
    };
    if (level) open.push(block);
    return block;
  });
  const metadata = { title: 'Sample', url: 'https://example.test/private?session=1' };
  return { metadata, blocks, boxes: [], declaredTypes: [], isSelection: false, shortfalls: [], problems: [] };
}

export const longPage = (paragraphs: number) =>
  Array.from({ length: paragraphs }, (_, at) =>
    at % 5 === 4 ? `Special offer number ${at}.` : `Step ${at}: ${'fold the dough over itself and wait. '.repeat(5)}`,
  );

export async function filter(
  provider: Provider,
  lines = SAMPLE,
  { judge = createLlmJudge(connect), signal = undefined as AbortSignal | undefined, ...options }: any = {},
) {
  const page = pageOf(lines);
  const llm = { type: 'llm', instruction: 'Drop the sales talk', provider, ...options };
  const { verdicts, problems = [] } = await judge(llm, page.blocks, { page, signal });
  return {
    kept: verdicts.map(({ keep }: any) => keep),
    verdicts,
    problems,
    codes: problems.map(({ code }: any) => code),
  };
}
