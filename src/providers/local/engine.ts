import { Tokenizer } from '@huggingface/tokenizers';
import type * as Runtime from 'onnxruntime-web/wasm';
import type { Rate } from '../../page/model.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { bertGraph, WEIGHTS_FILE } from './bert.ts';
import evidence from './evidence.json' with { type: 'json' };
import { MODEL, type ModelFiles } from './files.ts';

const MAX_QUERY_TOKENS = 48;
/** The model reads 512 tokens. Callers split their texts well below that. */
const MAX_TEXT_TOKENS = 448;

/** The runtime's own errors are about memory or a processor without SIMD, since the files have been checked. */
export function cannotRun(cause: unknown): WinnowError {
  const { message = String(cause) } = Object(cause) as Partial<Error>;
  return new WinnowError('model-unavailable', say('modelCannotRun', message));
}

/** For each text: the model's rating, its summary of the pair, and the mean state of the text's tokens, in one row. */
type Reader = (query: string, texts: string[]) => Promise<number[][]>;

function meanState(states: Float32Array, width: number): number[] {
  return Array.from({ length: width }, (_, column) => {
    let sum = 0;
    for (let at = column; at < states.length; at += width) sum += states[at] as number;
    return (sum * width) / states.length;
  });
}

/** Loads the model, on one thread. Each host brings the runtime, since each finds it in another way. */
export async function startReader(runtime: typeof Runtime, files: ModelFiles): Promise<Reader> {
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
    const readings: number[][] = [];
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
      const floats = (name: string): Float32Array => outputs[name]?.data as Float32Array;
      const width = floats('summary').length;
      const ofText = floats('tokenStates').subarray(asked.length * width);
      readings.push([...floats('score'), ...floats('summary'), ...meanState(ofText, width)]);
    }
    return readings;
  };
}

/** The weights in evidence.json come from scripts/train/search.ts, and hold for this model alone. */
export async function startEngine(runtime: typeof Runtime, files: ModelFiles): Promise<Rate> {
  const read = await startReader(runtime, files);
  return async (query, texts) =>
    (await read(query, texts)).map((reading) => ({
      relevance: reading[0] as number,
      evidence: evidence.weights.reduce((sum, weight, at) => sum + weight * (reading[at] as number), 0),
    }));
}
