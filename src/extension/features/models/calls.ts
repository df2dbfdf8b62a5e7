import * as v from 'valibot';
import type { CheckResult } from '../../../filters/llm/check.ts';
import type { PromptBlock } from '../../../filters/llm/passages.ts';
import type { ModelProgress, Rating } from '../../../page/model.ts';
import type { Problem } from '../../../page/problem.ts';
import { workerClient } from '../../platform/messaging/worker.ts';
import type { Notice } from '../../platform/notice.ts';
import type { Role } from './settings.ts';

export const taskSchema = v.object({ type: v.picklist(['llm', 'semantic']), text: v.string() });

/** An instruction for the llm filter, or a query for the semantic one. */
export type Task = v.InferOutput<typeof taskSchema>;

/** A tab's latest job. It is kept in the tab, so that it outlives both the popup and the worker. */
export interface JobStatus {
  task: Task;
  destination: string;
  running: boolean;
  progress?: ModelProgress | undefined;
  /** How it ended. */
  notice?: Notice | undefined;
}

/** The worker's port to the tab, followed by the job's id. It carries progress, and either end closes it to stop. */
export const JOB_PORT = 'models-job ';
/** The popup's port to the tab. It carries each `JobStatus` one way, and word of a copy made in the popup the other. */
export const STATUS_PORT = 'models-status';

export interface ModelsWorkerCalls {
  /** Returns once the job is under way. */
  start(request: { tabId: number; task: Task }): void;
  /** Answered only while the calling tab has a semantic job that the user started. */
  embed(texts: string[]): number[][];
  /** Asks the model on this device. Nothing leaves the browser. */
  rate(request: { query: string; texts: string[] }): Rating[];
  check(role: Role): CheckResult;
  /** Hangs up on the role's check, which then throws `cancelled`. */
  stopCheck(role: Role): void;
}

export interface ModelsTabCalls {
  /** Loads the tab's script, so that a port finds it listening. */
  wake(): void;
  /** Gives the text that the tab's filters keep. */
  begin(job: { id: string; task: Task; destination: string }): PromptBlock[];
  /** Applies the model's choices; null is a block that it did not judge. Tells whether it is safe to copy unasked. */
  choose(answer: { id: string; keep: (boolean | null)[]; problems: Problem[] }): boolean;
  /** Scores the text and highlights the matches. The vectors stay in the tab, as its cache. */
  match(request: { id: string; modelId: string; threshold: number }): void;
  /** Without a notice, offers the result for copying. */
  finish(end: { id: string; notice?: Notice | undefined }): void;
  cancel(): void;
  setThreshold(threshold: number): void;
  /** Takes the model's step out of the session. */
  clear(): void;
}

export const modelsWorker = workerClient<ModelsWorkerCalls>('models');
