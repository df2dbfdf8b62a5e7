import type { ComponentChildren } from 'preact';
import { languageCode } from '../../../text/language.ts';
import { t } from '../../platform/i18n.ts';
import type { GeneralSettings } from '../../platform/settings/general.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import { FilterOptions } from '../../ui/filter-fields.tsx';
import { BudgetField, OutputFields } from '../../ui/output-fields.tsx';

interface MoreOptionsProps {
  recipe: Recipe;
  update(change: Partial<Recipe>): void;
  settings: GeneralSettings;
  save(change: Partial<GeneralSettings>): void;
}

export function MoreOptions({ recipe, update, settings, save }: MoreOptionsProps): ComponentChildren {
  const matchers = (['bm25', 'cosine'] as const).map((value) => ({ value, label: t(`matcher_${value}`) }));
  return (
    <section class="more stack" aria-label={t('moreOptions')}>
      <h2>{t('forThisPage')}</h2>
      {recipe.scope === 'page' && <FilterOptions value={recipe} onChange={update} />}
      <div class="columns">
        <BudgetField value={recipe.maxTokens} onChange={(maxTokens) => update({ maxTokens })} />
        <Select
          label={t('matcher')}
          name="matcher"
          choices={matchers}
          value={recipe.matcher}
          onChange={(matcher) => update({ matcher, threshold: null })}
        />
      </div>
      {recipe.matcher === 'bm25' && recipe.query && (
        <div class="columns">
          <TextField
            label={t('language')}
            name="language"
            placeholder={t('languagePlaceholder')}
            value={recipe.language}
            check={(text) => (!text.trim() || languageCode(text) ? undefined : t('unknownLanguage'))}
            onChange={(language) => update({ language: language.trim() })}
          />
          <Switch
            label={t('stemming')}
            name="stemming"
            value={recipe.stemming}
            onChange={(stemming) => update({ stemming })}
          />
        </div>
      )}
      <h2>{t('forEveryCopy')}</h2>
      <OutputFields value={settings} onChange={save} />
    </section>
  );
}
