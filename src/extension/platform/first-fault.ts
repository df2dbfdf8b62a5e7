import type * as v from 'valibot';
import { t } from './i18n.ts';

/** Has Valibot stop at the first fault, and word it in the user's language where the schema brings no message. */
export const firstFault: v.Config<v.BaseIssue<unknown>> = {
  abortEarly: true,
  message({ expected, received }) {
    const given = received.slice(0, 100);
    return expected ? t('valueExpected', expected, given) : t('valueRefused', given);
  },
};
