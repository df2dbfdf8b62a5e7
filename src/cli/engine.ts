import { setFlagsFromString } from 'node:v8';

/** The engine's own is 66 kB. Later versions of it count otherwise, and have a cheaper compiler for warm code. */
const HOT_BYTECODE_BYTES = 1_000_000;
const LAST_ENGINE_WITH_BUDGET = 11;
const HEAP_GROWTH_PERCENT = 120;

/** For one page: has the engine optimise only truly hot code, as the rest has finished by the time that it is compiled. */
export function optimiseLater(): void {
  // Bytecode holds only under the flags that it was recorded with, and a run starts with the engine's own.
  if (process.env.WINNOW_RECORD_BYTECODE) return;
  if (Number.parseInt(process.versions.v8, 10) <= LAST_ENGINE_WITH_BUDGET)
    setFlagsFromString(`--interrupt-budget=${HOT_BYTECODE_BYTES}`);
}

/** Has the engine collect a crawl's finished pages before its heap has grown to several times what is in use. */
export function collectSooner(): void {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
}
