import { createRules } from '../../features/rules/content.ts';
import { provide } from '../host.ts';

provide('rules', createRules);
