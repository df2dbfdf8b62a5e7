import type { ComponentChildren } from 'preact';
import { t } from '../platform/i18n.ts';
import { type ContentFilter, chooseFilters, type FilterChoices } from '../platform/settings/recipe.ts';
import { type Choice, NumberField, Segmented, Select, Slider, Switch, TextField } from './fields.tsx';

interface ChainProps {
  value: FilterChoices;
  onChange(value: FilterChoices): void;
  hideLabel?: boolean;
}

const filterTypes = ['auto', 'article', 'pruning', 'none'] as const;

const defaultPruningThreshold = 0.48;

function filterChoices(types: readonly ContentFilter['type'][]): Choice<ContentFilter['type']>[] {
  return types.map((type) => ({ value: type, label: t(`filter_${type}`), title: t(`filterHint_${type}`) }));
}

function withOptions({ filters, idleFilters }: FilterChoices, changed: ContentFilter): FilterChoices {
  return { filters: filters.map((filter) => (filter.type === changed.type ? changed : filter)), idleFilters };
}

/** Chooses the first filter of a chain. */
export function FilterChoice({ value, onChange, hideLabel }: ChainProps): ComponentChildren {
  return (
    <Segmented
      label={t('filter')}
      name="filter"
      hideLabel={hideLabel}
      choices={filterChoices(filterTypes)}
      value={value.filters[0]?.type ?? 'auto'}
      onChange={(type) => onChange(chooseFilters(value, [type]))}
    />
  );
}

export function CommentsSwitch({ value, onChange }: ChainProps): ComponentChildren {
  const auto = value.filters.find((filter) => filter.type === 'auto');
  if (!auto) return null;
  const set = (comments: boolean): void =>
    onChange(withOptions(value, { type: 'auto', ...(comments && { comments }) }));
  return <Switch label={t('readerComments')} name="comments" value={auto.comments ?? false} onChange={set} />;
}

type Pruning = Extract<ContentFilter, { type: 'pruning' }>;

function PruningFields({ value, onChange }: { value: Pruning; onChange(filter: Pruning): void }): ComponentChildren {
  const set = (change: Partial<Pruning>): void => onChange({ ...value, ...change });
  const names = (text: string): string[] => text.match(/[^\s,;.<>]+/g) ?? [];
  const threshold = value.threshold ?? defaultPruningThreshold;
  return (
    <>
      <Slider
        label={t('pruningThreshold', threshold)}
        name="pruning-threshold"
        min={0}
        max={1}
        step={0.02}
        value={threshold}
        onChange={(next) => set({ threshold: next })}
      />
      <div class="columns">
        <Select
          label={t('pruningThresholdType')}
          name="threshold-type"
          choices={(['fixed', 'dynamic'] as const).map((type) => ({ value: type, label: t(`pruning_${type}`) }))}
          value={value.thresholdType ?? 'fixed'}
          onChange={(thresholdType) => set({ thresholdType })}
        />
        <NumberField
          label={t('pruningMinWords')}
          name="min-words"
          unit="words"
          placeholder="0"
          value={value.minWords ?? null}
          onChange={(words) => set({ minWords: words ?? undefined })}
        />
      </div>
      <div class="columns">
        <TextField
          label={t('pruningKeepTags')}
          name="keep-tags"
          placeholder="table, aside"
          value={value.preserveTags?.join(', ') ?? ''}
          onChange={(text) => set({ preserveTags: names(text.toLowerCase()) })}
        />
        <TextField
          label={t('pruningKeepClasses')}
          name="keep-classes"
          placeholder="author, note"
          value={value.preserveClasses?.join(', ') ?? ''}
          onChange={(text) => set({ preserveClasses: names(text) })}
        />
      </div>
    </>
  );
}

/** The options of a chain's filters, and a second filter to run on what the first keeps. */
export function FilterOptions({ value, onChange }: ChainProps): ComponentChildren {
  const [first = { type: 'auto' }, second] = value.filters;
  const pruning = value.filters.find((filter) => filter.type === 'pruning');
  const others = filterTypes.filter((type) => type !== first.type && type !== 'none');
  return (
    <>
      <p class="hint">{t(`filterHint_${first.type}`)}</p>
      {pruning && <PruningFields value={pruning} onChange={(next) => onChange(withOptions(value, next))} />}
      {first.type !== 'none' && (
        <Select
          label={t('secondFilter')}
          name="second-filter"
          choices={[{ value: 'none', label: t('noSecondFilter') }, ...filterChoices(others)]}
          value={second?.type ?? 'none'}
          onChange={(type) => onChange(chooseFilters(value, type === 'none' ? [first.type] : [first.type, type]))}
        />
      )}
    </>
  );
}
