import * as v from 'valibot';

const words = v.optional(v.string());

export const problemsSchema = v.array(
  v.object({ code: v.string(), message: v.string(), missing: words, failure: words }),
);
