import { setTimeout as pause } from 'node:timers/promises';
import type { CDPSession } from 'puppeteer-core';
import type { Extension } from '../../test/support/extension.ts';
import { until } from '../../test/support/host.ts';

/** The size of the script's own data, without the code that the engine compiles as it warms up. */
async function dataBytes(session: CDPSession): Promise<number> {
  const chunks: string[] = [];
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  session.removeAllListeners('HeapProfiler.addHeapSnapshotChunk');
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (/object$|closure|string|array|regexp/.test(types[nodes[at]])) bytes += nodes[at + fields.indexOf('self_size')];
  }
  return bytes;
}

async function measure(session: CDPSession): Promise<Record<string, number>> {
  // The bar that has just closed stays in memory for a moment.
  await pause(500);
  const data = await dataBytes(session);
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return {
    'data kB': Math.round(data / 1000),
    'with compiled code, kB': Math.round(usedSize / 1000),
    'DOM nodes': nodes,
    listeners: jsEventListeners,
  };
}

/** The tab's memory after each hundred rounds of opening and closing the reader and the highlights. Chromium only. */
export async function memoryOverRounds(winnow: Extension, url: string, query: string): Promise<object> {
  const page = await winnow.open(url);
  const session = await page.createCDPSession();
  const showing = (name: string, wanted: boolean) =>
    until(name, () => page.evaluate(`Boolean(document.querySelector('[data-winnow=${name}]')) === ${wanted}`), 4);
  const search = (address: string, text: string) =>
    chrome.tabs.query({}).then((tabs) => {
      const envelope = { to: 'tab', feature: 'page', call: 'preview', input: { query: text } };
      return chrome.tabs.sendMessage(tabs.find((tab) => tab.url === address)?.id ?? -1, envelope).then(() => true);
    });

  const table: Record<string, object> = {};
  for (let round = 1; round <= 210; round++) {
    await winnow.press(page, 'toggle-reader');
    await showing('reader', true);
    await page.keyboard.press('Escape');
    await showing('reader', false);
    await winnow.evaluate(search, url, query);
    await showing('matches', true);
    await page.keyboard.press('Escape');
    await showing('matches', false);
    if (round % 100 === 10) table[`after ${round} rounds`] = await measure(session);
  }
  return table;
}
