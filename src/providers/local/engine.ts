import { Tokenizer } from '@huggingface/tokenizers';
import type * as Runtime from 'onnxruntime-web/wasm';
import type { Rate } from '../../page/model.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { bertGraph, WEIGHTS_FILE } from './bert.ts';
import { MODEL, type ModelFiles } from './files.ts';

const MAX_QUERY_TOKENS = 48;
/** The model reads 512 tokens. Callers split their texts well below that. */
const MAX_TEXT_TOKENS = 448;

/** The runtime's own errors are about memory or a processor without SIMD, since the files have been checked. */
export function cannotRun(cause: unknown): WinnowError {
  const { message = String(cause) } = Object(cause) as Partial<Error>;
  return new WinnowError('model-unavailable', say('modelCannotRun', message));
}

/** Loads the model, on one thread. Each host brings the runtime, since each finds it in another way. */
export async function startEngine(runtime: typeof Runtime, files: ModelFiles): Promise<Rate> {
  runtime.env.wasm.numThreads = 1;
  runtime.env.logLevel = 'error';
  const weights = files[WEIGHTS_FILE];
  const externalData = [{ path: WEIGHTS_FILE, data: weights }];
  const session = await runtime.InferenceSession.create(bertGraph(weights, MODEL), { externalData }).catch((error) => {
    throw cannotRun(error);
  });
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(files['tokenizer.json'])), {});
  const [opening, closing] = tokenizer.encode('').ids as [number, number];
  const tokensOf = (text: string, limit: number): number[] => [
    ...tokenizer.encode(text, { add_special_tokens: false }).ids.slice(0, limit),
    closing,
  ];
  const row = (values: number[]) => new runtime.Tensor('int32', values, [1, values.length]);

  return async (query, texts) => {
    const asked = [opening, ...tokensOf(query, MAX_QUERY_TOKENS)];
    const ratings: number[] = [];
    for (const text of texts) {
      const tokens = [...asked, ...tokensOf(text, MAX_TEXT_TOKENS)];
      const inputs = {
        tokens: row(tokens),
        segments: row(tokens.map((_, at) => Number(at >= asked.length))),
        positions: row([...tokens.keys()]),
        first: new runtime.Tensor('int32', [0], [1]),
      };
      const outputs = await session.run(inputs).catch((error) => {
        throw cannotRun(error);
      });
      ratings.push(Number(Object.values(outputs)[0]?.data[0]));
    }
    return ratings;
  };
}
