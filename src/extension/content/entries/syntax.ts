import { createSyntax } from '../../features/reader/syntax.ts';
import { provide } from '../host.ts';

provide('syntax', createSyntax);
