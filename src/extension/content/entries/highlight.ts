import { createHighlighter } from '../../features/highlight/content.ts';
import { provide } from '../host.ts';

provide('highlight', createHighlighter);
