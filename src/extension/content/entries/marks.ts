import { createMarks } from '../../features/marks/content.ts';
import { provide } from '../host.ts';

provide('marks', createMarks);
