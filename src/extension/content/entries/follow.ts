import { createFollow } from '../../features/follow/content.ts';
import { provide } from '../host.ts';

provide('follow', createFollow);
