import { createTex } from '../../features/reader/tex.ts';
import { provide } from '../host.ts';

provide('tex', createTex);
