import * as v from 'valibot';
import { type CheckResult, checkChat, checkEmbeddings } from '../../../filters/llm/check.ts';
import { targetTabId, type WorkerHandlers } from '../../platform/messaging/worker.ts';
import { type ModelsWorkerCalls, taskSchema } from './calls.ts';
import { localModel } from './local/background.ts';
import { rateRequestSchema } from './local/calls.ts';
import { ROLES, type Role } from './settings.ts';
import { storedModel } from './stored.ts';
import { embedForJob, startJob } from './worker-job.ts';

const checks = new Map<Role, AbortController>();

async function check(role: Role): Promise<CheckResult> {
  const stop = new AbortController();
  checks.get(role)?.abort();
  checks.set(role, stop);
  return (role === 'chat' ? checkChat : checkEmbeddings)((await storedModel(role)).client, stop.signal);
}

export const calls: WorkerHandlers<ModelsWorkerCalls> = {
  start: {
    from: 'page',
    input: v.object({ tabId: v.number(), task: taskSchema }),
    run: ({ tabId, task }) => startJob(tabId, task),
  },
  embed: {
    from: 'content',
    input: v.array(v.string()),
    run: (texts, caller) => embedForJob(targetTabId(caller), texts),
  },
  rate: { from: 'any', input: rateRequestSchema, run: (request) => localModel.rate(request) },
  check: { from: 'page', input: v.picklist(ROLES), run: check },
  stopCheck: { from: 'page', input: v.picklist(ROLES), run: (role) => checks.get(role)?.abort() },
};
