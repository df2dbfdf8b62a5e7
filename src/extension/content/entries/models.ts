import { createModels } from '../../features/models/content.ts';
import { provide } from '../host.ts';

provide('models', createModels);
