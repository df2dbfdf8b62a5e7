import type { ModelProgress } from '../../../page/model.ts';
import { t } from '../../platform/i18n.ts';
import type { Connection, ModelsSettings } from './settings.ts';

/** Where the text goes. */
export function destinationOf({ preset, baseUrl }: Connection): string {
  return preset === 'browser' ? t('modelsBuiltIn') : new URL(baseUrl).host;
}

export function savedInstructions({ instructions }: ModelsSettings): string[] {
  return instructions ?? [t('modelsInstructionTutorial'), t('modelsInstructionFacts'), t('modelsInstructionAnswers')];
}

export function describeWaiting(destination: string, progress: ModelProgress | undefined): string {
  if (!progress || progress.total < 2) return t('modelsWaiting', destination);
  return t('modelsWaitingParts', destination, progress.done, progress.total);
}

/** Empty while no tokens have been reported. */
export function describeUsage(progress: ModelProgress | undefined): string {
  if (!progress) return '';
  const { usage, cached, total } = progress;
  if (cached === total) return t('modelsFromCache');
  return usage.input > 0 ? t('modelsUsage', usage.input, usage.output) : '';
}
