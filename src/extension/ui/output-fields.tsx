import type { ComponentChildren } from 'preact';
import { t } from '../platform/i18n.ts';
import type { GeneralSettings } from '../platform/settings/general.ts';
import { type FieldProps, NumberField, Select, Switch } from './fields.tsx';

interface OutputProps {
  value: GeneralSettings;
  onChange(change: Partial<GeneralSettings>): void;
}

export function OutputFields({ value, onChange }: OutputProps): ComponentChildren {
  const formats = (['markdown', 'text', 'rich'] as const).map((format) => ({
    value: format,
    label: t(`format_${format}`),
  }));
  const styles = (['inline', 'citations', 'none'] as const).map((style) => ({
    value: style,
    label: t(`links_${style}`),
  }));
  return (
    <>
      <div class="columns">
        <Select
          label={t('format')}
          name="format"
          choices={formats}
          value={value.format}
          onChange={(format) => onChange({ format })}
        />
        <Select
          label={t('links')}
          name="links"
          choices={styles}
          value={value.links}
          onChange={(links) => onChange({ links })}
        />
      </div>
      <div class="columns">
        <Switch label={t('images')} name="images" value={value.images} onChange={(images) => onChange({ images })} />
        <Switch
          label={t('frontMatter')}
          name="front-matter"
          value={value.frontMatter}
          disabled={value.format !== 'markdown'}
          onChange={(frontMatter) => onChange({ frontMatter })}
        />
      </div>
    </>
  );
}

export function BudgetField(props: Pick<FieldProps<number | null>, 'value' | 'onChange' | 'hint'>): ComponentChildren {
  return (
    <NumberField label={t('tokenBudget')} name="budget" min={1} unit="tokens" placeholder={t('noLimit')} {...props} />
  );
}
