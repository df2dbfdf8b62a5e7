import * as captions from '../../../captions/transcribe.ts';
import { provide } from '../host.ts';

provide('captions', () => captions);
