import type { ComponentChildren } from 'preact';
import { DEFAULT_TEMPLATE } from '../../../destinations/note/template.ts';
import { DESTINATION_IDS, type DestinationId, type NoteChoices } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';
import { type Choice, Select } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { notesSettings } from './settings.ts';

type RuleChoices = Pick<NoteChoices, 'destination' | 'template'>;

export function destinationChoices(): Choice<DestinationId>[] {
  return DESTINATION_IDS.map((value) => ({ value, label: t(`notesTo_${value}`) }));
}

/** Site rules know a template by its name, so the first one's is the same in every language, and only shown in each. */
export const templateLabel = (name: string): string =>
  name === DEFAULT_TEMPLATE.name ? t('notesDefaultTemplate') : name;

export function templateChoices(templates: { name: string }[]): Choice<string>[] {
  return templates.map(({ name }) => ({ value: name, label: templateLabel(name) }));
}

/** A site rule's destination and template, each of which can be left to the settings. */
export function NoteChoiceFields(props: { value: RuleChoices; onChange(value: RuleChoices): void }): ComponentChildren {
  const { destination, template } = props.value;
  const templates = templateChoices(useSettings(notesSettings).settings?.templates ?? []);
  const unset = { value: '', label: t('notesAsInSettings') } as const;
  const missing = template && !templates.some(({ value }) => value === template);
  return (
    <div class="columns">
      <Select<DestinationId | ''>
        label={t('notesRuleDestination')}
        name="rule-destination"
        value={destination ?? ''}
        choices={[unset, ...destinationChoices()]}
        onChange={(chosen) => props.onChange({ destination: chosen || undefined, template })}
      />
      <Select
        label={t('notesRuleTemplate')}
        name="rule-template"
        value={template ?? ''}
        choices={[unset, ...templates, ...(missing ? [{ value: template, label: t('notesDeleted', template) }] : [])]}
        onChange={(chosen) => props.onChange({ destination, template: chosen || undefined })}
      />
    </div>
  );
}
