import type { WorkerFeature } from '../../worker/feature.ts';
import type { ModelsWorkerCalls } from './calls.ts';

export const modelsInWorker: WorkerFeature<ModelsWorkerCalls> = {
  calls: async () => (await import('./worker-calls.ts')).calls,
};
