import browser from 'webextension-polyfill';
import { choose } from '../../../filters/llm/choose.ts';
import type { PromptBlock } from '../../../filters/llm/passages.ts';
import type { ModelClient } from '../../../page/model.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { keepAlive } from '../../platform/keep-alive.ts';
import { failureNotice, type Notice, toProblem } from '../../platform/notice.ts';
import { claimClipboard } from '../../worker/clipboard.ts';
import { copyTab } from '../../worker/copy.ts';
import { connectToTab } from '../pdf/closed-tab.ts';
import { answerCache } from './answer-cache.ts';
import { JOB_PORT, type Task } from './calls.ts';
import { modelsSettings } from './settings.ts';
import { storedModel } from './stored.ts';
import { modelsTab } from './tab.ts';

interface Job {
  id: string;
  tabId: number;
  task: Task;
  client: ModelClient;
  port: browser.Runtime.Port;
  signal: AbortSignal;
  write: ReturnType<typeof claimClipboard>;
}

const running = new Map<number, Job>();

export async function startJob(tabId: number, task: Task): Promise<void> {
  const write = claimClipboard();
  const { client, destination } = await storedModel(task.type === 'llm' ? 'chat' : 'embeddings');
  const tab = modelsTab(tabId);
  await tab.wake();

  // The tab closes the port on Cancel or a newer job, and the browser closes it when the page goes.
  const id = crypto.randomUUID();
  const port = connectToTab(tabId, JOB_PORT + id);
  const stop = new AbortController();
  port.onDisconnect.addListener(() => stop.abort());
  const job: Job = { id, tabId, task, client, port, signal: stop.signal, write };
  running.set(tabId, job);

  // Not awaited: Chromium stops a worker that spends five minutes on one message.
  void keepAlive(async () => {
    try {
      const passages = await tab.begin({ id, task, destination });
      if (task.type === 'llm') await tab.finish({ id, notice: await filterAndCopy(job, passages) });
      else await tab.match({ id, modelId: client.id, threshold: (await modelsSettings.load()).threshold });
    } catch (error) {
      if (!job.signal.aborted) await tab.finish({ id, notice: failureNotice(error) }).catch(() => undefined);
    } finally {
      if (running.get(tabId) === job) running.delete(tabId);
      port.disconnect();
    }
  });
}

/** Gives no notice when the result must wait for the user, who may have copied something else meanwhile. */
async function filterAndCopy(job: Job, passages: PromptBlock[]): Promise<Notice | undefined> {
  const { id, tabId, task, client, port, signal, write } = job;
  const [{ chunkTokens }, { incognito }] = await Promise.all([modelsSettings.load(), browser.tabs.get(tabId)]);
  const { verdicts, problems = [] } = await choose(client, passages, {
    instruction: task.text,
    chunkTokens,
    cache: incognito ? undefined : answerCache,
    signal,
    onProgress: (progress) => port.postMessage(progress),
  });
  signal.throwIfAborted();
  const keep = verdicts.map((verdict) => (verdict.why === 'unjudged' ? null : verdict.keep));
  if (!(await modelsTab(tabId).choose({ id, keep, problems }))) return undefined;
  try {
    return await copyTab(tabId, {}, (content) => {
      // A long page takes a while to render, and Cancel still shows.
      signal.throwIfAborted();
      return write(content);
    });
  } catch (error) {
    if (toProblem(error).code === 'superseded') return undefined;
    throw error;
  }
}

export function embedForJob(tabId: number, texts: string[]): Promise<number[][]> {
  const job = running.get(tabId);
  if (job?.task.type !== 'semantic') throw new WinnowError('forbidden', t('forbidden'));
  return job.client.embed(texts, job.signal);
}
