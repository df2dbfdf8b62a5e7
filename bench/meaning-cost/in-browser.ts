import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { buildExtension } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { type BrowserName, type Extension, launchExtension } from '../../test/support/extension.ts';
import { until } from '../../test/support/host.ts';
import { pickModelFiles, realModel } from '../../test/support/local-model.ts';
import { servePages } from '../../test/support/server.ts';
import { means, type Row } from '../query/measures.ts';

const QUIET_MS = 2000;

/** The processor time and the memory of a process and its descendants. Linux only. */
function usageOf(root: number): { ms: number; megabytes: number } {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=']).toString().trim().split('\n');
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const parent of family) for (const [pid = 0, ppid] of pairs) if (ppid === parent) family.add(pid);
  const usage = { ms: 0, megabytes: 0 };
  for (const pid of family) {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /, '').split(' ');
      usage.ms += 10 * (Number(stat[11]) + Number(stat[12]));
      usage.megabytes += Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    } catch {
      // It has just ended.
    }
  }
  return usage;
}

/**
 * Runs in the popup, which hears what the page asks of the model. Gives the time from the keystroke to the last request,
 * which is a few sentences. The search is over when the model is free and nothing more is asked.
 */
const ask = (query: string): string => `(async () => {
  const start = performance.now();
  let last;
  const listener = ({ to, call }) => {
    if (to === 'worker' && call === 'rate') last = performance.now();
  };
  chrome.runtime.onMessage.addListener(listener);
  const field = Object.assign(document.querySelector('#query'), { value: ${JSON.stringify(query)} });
  field.dispatchEvent(new Event('input', { bubbles: true }));
  for (let seen; !last || seen !== last; ) {
    seen = last;
    if (seen) await chrome.runtime.sendMessage({ to: 'worker', feature: 'models', call: 'rate', input: { query: '', texts: [] } });
    await new Promise((done) => setTimeout(done, ${QUIET_MS}));
  }
  chrome.runtime.onMessage.removeListener(listener);
  return last - start;
})()`;

async function timeQueries(winnow: Extension, popup: Page, queries: string[]): Promise<Row[]> {
  const usage = (): ReturnType<typeof usageOf> => usageOf(winnow.browser.process()?.pid as number);
  const idle = usage().megabytes;
  let peak = idle;
  const sampler = setInterval(() => {
    peak = Math.max(peak, usage().megabytes);
  }, 500);
  const rows: Row[] = [];
  try {
    for (const query of queries) {
      const before = usage().ms;
      const ms = (await popup.evaluate(ask(query))) as number;
      rows.push({ ms: Math.round(ms), 'processor ms': usage().ms - before, 'peak MB': Math.round(peak - idle) });
    }
  } finally {
    clearInterval(sampler);
  }
  return rows;
}

/** Searches from the popup of a browser that has just started. Memory is what the search adds to all its processes. */
export async function costInBrowser(name: BrowserName, texts: string[], queries: string[]): Promise<[Row, Row]> {
  await buildExtension(targetOf[name]);
  const { routes } = await realModel();
  const body = texts.map((text) => `<p>${text.replace(/[<&]/g, ' ')}</p>`).join('');
  const server = await servePages({
    ...routes,
    '/page': `<html lang="en"><title>Page</title><article>${body}</article>`,
  });
  const winnow = await launchExtension(name);
  try {
    const options = await winnow.openPage('options', '#models');
    await pickModelFiles(options, Object.keys(routes).map(server.url));
    await until('the model', () => options.$('#local-remove'));
    await winnow.restart();
    const popup = await winnow.openPopup(await winnow.open(server.url('/page')));
    await pause(QUIET_MS);
    const [first = {}, ...later] = await timeQueries(winnow, popup, queries);
    return [first, means(later)];
  } finally {
    await Promise.all([winnow.close(), server.close()]);
  }
}
