import { createReview } from '../../features/review/content.ts';
import { provide } from '../host.ts';

provide('review', createReview);
