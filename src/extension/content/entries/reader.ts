import { createReader } from '../../features/reader/content.ts';
import { provide } from '../host.ts';

provide('reader', createReader);
