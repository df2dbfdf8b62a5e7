import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { memoryCache } from '../../../filters/llm/cache.ts';
import { passageText, toPassages } from '../../../filters/llm/passages.ts';
import { CACHED_VECTORS, cachedEmbed, semanticScores } from '../../../filters/semantic.ts';
import type { Embed } from '../../../page/model.ts';
import { type Problem, WinnowError } from '../../../page/problem.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import type { View } from '../../content/view.ts';
import { t } from '../../platform/i18n.ts';
import { problemsSchema } from '../../platform/messaging/problems.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { noticeSchema, resultNotice } from '../../platform/notice.ts';
import { portName } from '../../platform/stand-in.ts';
import { JOB_PORT, type ModelsTabCalls, modelsWorker, STATUS_PORT, type Task, taskSchema } from './calls.ts';
import { offerCopy } from './offer.ts';
import { keptBlocks, llmStep, semanticSteps } from './steps.ts';
import { TabJob } from './tab-job.ts';

/** What a job was asked, and what came of it. */
interface Question {
  task: Task;
  view: View;
  /** The popups that have stayed open, with nothing copied in them, since the job began. */
  witnesses: Set<browser.Runtime.Port>;
  problems: Problem[];
}

export function createModels(host: Host): ContentModule<ModelsTabCalls> {
  const { session } = host;
  const popups = new Set<browser.Runtime.Port>();
  const vectors = memoryCache<number[]>(CACHED_VECTORS);
  let job: TabJob | undefined;
  let question: Question | undefined;
  let stepAt: ReturnType<typeof semanticSteps> | undefined;

  function publish(): void {
    for (const popup of popups) popup.postMessage(job?.status ?? null);
  }

  function servePopup(port: browser.Runtime.Port): void {
    popups.add(port);
    port.onMessage.addListener(() => question?.witnesses.delete(port));
    port.onDisconnect.addListener(() => {
      popups.delete(port);
      question?.witnesses.delete(port);
      // How a job ended is told once.
      if (job?.status?.notice) job.status = { ...job.status, notice: undefined };
    });
    publish();
  }

  browser.runtime.onConnect.addListener((port) => {
    if (port.name === portName(STATUS_PORT)) servePopup(port);
    if (!port.name.startsWith(portName(JOB_PORT))) return;
    const previous = job;
    job = new TabJob(host, port, publish);
    previous?.end(undefined);
    job.signal.addEventListener('abort', () => {
      question = undefined;
    });
  });

  function current(id: string): TabJob {
    if (job?.name !== portName(JOB_PORT + id) || job.signal.aborted) throw new WinnowError('cancelled', t('cancelled'));
    return job;
  }

  function questionOf(id: string): Question {
    current(id);
    if (!question) throw new WinnowError('cancelled', t('cancelled'));
    return question;
  }

  return {
    calls: {
      wake: { input: noInput, run: () => undefined },

      begin: {
        input: v.object({ id: v.string(), task: taskSchema, destination: v.string() }),
        async run({ id, task, destination }) {
          const witnesses = new Set(popups);
          current(id).begin(task, destination);
          const view = await session.peek({ query: '' }, { model: false });
          current(id);
          question = { task, view, witnesses, problems: [] };
          return task.type === 'llm' ? toPassages(keptBlocks(view), view.page) : [];
        },
      },

      choose: {
        input: v.object({ id: v.string(), keep: v.array(v.nullable(v.boolean())), problems: problemsSchema }),
        async run({ id, keep, problems }) {
          const asked = questionOf(id);
          if (keep.every((choice) => choice === false)) throw new WinnowError('no-match', t('modelsKeptNothing'));
          asked.problems = problems;
          current(id).undo = () => session.setModel(undefined);
          await session.setModel(llmStep(asked.task.text, asked.view, keep, problems));
          return [...questionOf(id).witnesses].some((popup) => popups.has(popup));
        },
      },

      match: {
        input: v.object({ id: v.string(), modelId: v.string(), threshold: v.number() }),
        async run({ id, modelId, threshold }) {
          const { task, view } = questionOf(id);
          const viaWorker: Embed = (texts) => modelsWorker.embed(texts);
          const embed = cachedEmbed({ id: modelId, embed: viaWorker }, vectors);
          const running = current(id);
          const scores = await semanticScores(
            embed,
            task.text,
            keptBlocks(view).map(passageText),
            running.signal,
            (done, total) => running.showProgress({ done, total, cached: 0, usage: { input: 0, output: 0 } }),
          );
          const highlighter = await host.load('highlight');
          current(id);
          stepAt = semanticSteps(task.text, view, scores);
          await Promise.all([session.update({ query: '' }), session.setModel(stepAt(threshold))]);
          highlighter.show();
          running.end(undefined);
        },
      },

      finish: {
        input: v.object({ id: v.string(), notice: v.optional(noticeSchema) }),
        run({ id, notice }) {
          const running = current(id);
          if (notice) {
            running.end(notice);
            // A copy confirms itself.
            if (notice.tone === 'error') host.toast(notice);
            return;
          }
          const { view, problems } = questionOf(id);
          const ready = resultNotice('page', { tone: 'info', message: t('modelsReady') }, problems);
          offerCopy(host, ready, view.page.isSelection);
          running.end(ready);
        },
      },

      cancel: { input: noInput, run: () => job?.cancel() },

      setThreshold: {
        input: v.number(),
        async run(threshold) {
          if (stepAt && (await session.view()).model?.type === 'semantic') await session.setModel(stepAt(threshold));
        },
      },

      clear: {
        input: noInput,
        async run() {
          await session.setModel(undefined);
        },
      },
    },
  };
}
