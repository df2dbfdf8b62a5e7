import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

export interface Usage {
  stdout: string;
  stderr: string;
  ms: number;
  /** Of all its threads, in user and system mode. A busy machine changes this less than the clock. */
  processorMs: number;
  peakMegabytes: number;
}

const REPORTER = join(import.meta.dirname, 'report-usage.cjs');

/** Runs a Node program to its end, and says what it used. */
export async function measureNode(args: string[]): Promise<Usage> {
  const start = performance.now();
  const child = spawn(process.execPath, ['--require', REPORTER, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const outputs = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  await once(child, 'close');
  const ms = performance.now() - start;
  const [stdout = '', stderr = '', report = ''] = await outputs;
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(report);
  return { stdout, stderr, ms, processorMs: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: maxRSS / 1024 };
}
