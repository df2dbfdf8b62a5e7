import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';
import { Select } from '../../ui/fields.tsx';

export const MARKER_ICON = 'm9.75 2.25 4 4-6 6h-4v-4zM5.5 6.5l4 4M3.75 12.25l-1.5 1.5M8.5 14.25h5.25';

interface MarksChoiceProps {
  value: Recipe['marks'];
  hideLabel?: boolean;
  onChange(marks: NonNullable<Recipe['marks']>): void;
}

/** Whether Copy and Send take the marks. */
export function MarksChoice({ value = 'none', ...field }: MarksChoiceProps): ComponentChildren {
  const choices = (['none', 'inline', 'only'] as const).map((each) => ({
    value: each,
    label: t(`marksOutput_${each}`),
  }));
  return <Select label={t('marksOutput')} name="marks-output" choices={choices} value={value} {...field} />;
}
