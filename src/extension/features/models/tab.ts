import { tabClient } from '../../platform/messaging/tab.ts';
import type { ModelsTabCalls } from './calls.ts';

export const modelsTab = tabClient<ModelsTabCalls>('models');
