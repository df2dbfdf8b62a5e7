import * as v from 'valibot';
import { DEFAULT_TEMPLATE, type TemplateField, templateFault } from '../../../destinations/note/template.ts';
import { DESTINATION_IDS } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';
import { defineSection } from '../../platform/settings/section.ts';

const templateText = (field: TemplateField) =>
  v.pipe(
    v.string(),
    v.check(
      (text) => !templateFault(field, text),
      ({ input }) => templateFault(field, input) ?? '',
    ),
  );

const template = v.object({
  name: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  fileName: templateText('fileName'),
  folder: templateText('folder'),
  frontMatter: v.boolean(),
  properties: templateText('properties'),
  body: templateText('body'),
});

const templates = v.pipe(
  v.tupleWithRest([template], template),
  v.check(
    (all) => new Set(all.map(({ name }) => name)).size === all.length,
    () => t('notesTemplateNameTaken'),
  ),
);

const obsidian = v.object({
  vault: v.optional(v.string(), ''),
  folder: v.optional(v.string(), ''),
  mode: v.optional(v.picklist(['new', 'append', 'daily']), 'new'),
  appendTo: v.optional(v.string(), ''),
  openNote: v.optional(v.boolean(), false),
});

const place = { id: v.pipe(v.string(), v.regex(/^[\w-]+$/)), title: v.string() };

/** Addresses and tokens are no part of these: see connections.ts. */
export const notesSettings = defineSection('notes', {
  destination: v.optional(v.picklist(DESTINATION_IDS), 'folder'),
  tags: v.optional(v.string(), ''),
  /** The first is the default. */
  templates: v.optional(templates, [DEFAULT_TEMPLATE]),
  saveImages: v.optional(v.boolean(), false),
  obsidian: v.optional(obsidian, {}),
  joplinNotebook: v.optional(v.nullable(v.object(place)), null),
  notionParent: v.optional(v.nullable(v.object({ ...place, kind: v.picklist(['page', 'database']) })), null),
  webhookDeduplicates: v.optional(v.boolean(), false),
});

export type NotesSettings = typeof notesSettings.defaults;
