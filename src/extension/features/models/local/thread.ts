import * as runtime from 'onnxruntime-web/wasm';
import type { Rate } from '../../../../page/model.ts';
import { WinnowError } from '../../../../page/problem.ts';
import { cannotRun, startEngine } from '../../../../providers/local/engine.ts';
import type { CallResult } from '../../../platform/messaging/protocol.ts';
import type { RateRequest } from './calls.ts';
import { readStoredFiles } from './files.ts';

// The model's own thread, built apart by scripts/build/local-model.ts. Each request comes with a port for its answer.

let engine: Promise<Rate> | undefined;

async function answer({ query, texts }: RateRequest): Promise<CallResult> {
  try {
    engine ??= readStoredFiles().then((files) => startEngine(runtime, files));
    return { value: await (await engine)(query, texts) };
  } catch (error) {
    const { code, message } = error instanceof WinnowError ? error : cannotRun(error);
    return { problem: { code, message } };
  }
}

self.onmessage = async ({ data, ports: [port] }: MessageEvent<RateRequest>) => port?.postMessage(await answer(data));
