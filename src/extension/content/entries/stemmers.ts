import { loadStemmer } from '../../../text/stemmers.ts';
import { provide } from '../host.ts';

provide('stemmers', () => ({ loadStemmer }));
