import * as v from 'valibot';

const text = v.optional(v.string());

export const metadataSchema = v.object({
  title: v.string(),
  url: v.string(),
  author: text,
  published: text,
  modified: text,
  site: text,
  language: text,
  description: text,
  canonicalUrl: text,
  image: text,
});
