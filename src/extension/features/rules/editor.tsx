import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';
import { type ContentFilter, chooseFilters } from '../../platform/settings/recipe.ts';
import { Button } from '../../ui/button.tsx';
import { Switch, TextField } from '../../ui/fields.tsx';
import { CommentsSwitch, FilterChoice, FilterOptions } from '../../ui/filter-fields.tsx';
import { NoteChoiceFields } from '../notes/choice-fields.tsx';
import { selectorFault } from './faults.ts';
import type { Rule } from './settings.ts';
import { normaliseSite } from './site.ts';

/** An edit under way: the rule as it was when the editor opened, and what the fields hold. */
export interface Edit {
  before: Rule;
  draft: Omit<Rule, 'keep' | 'drop'> & { keep: string; drop: string; idleFilters: ContentFilter[] };
}

export function startEdit(rule: Rule): Edit {
  return { before: rule, draft: { ...rule, keep: rule.keep.join('\n'), drop: rule.drop.join('\n'), idleFilters: [] } };
}

interface EditorProps {
  draft: Edit['draft'];
  /** The sites of the other rules. */
  taken: string[];
  onChange(change: Partial<Edit['draft']>): void;
  onSave(rule: Rule): void;
  onCancel(): void;
}

/** One a line. Word processors and phones curl the quotes around a text. */
function readSelectors(typed: string): string[] {
  const lines = typed
    .split('\n')
    .map((line) => line.trim().replace(/^(section )?[“„](.*)[”“](?=$| on \/| if )/, '$1"$2"'));
  return [...new Set(lines.filter(Boolean))];
}

function siteFault(site: string, taken: string[]): string | undefined {
  if (!site) return t('ruleBadSite');
  return taken.includes(site) ? t('ruleSiteTaken', site) : undefined;
}

export function RuleEditor({ draft, taken, onChange: set, onSave, onCancel }: EditorProps): ComponentChildren {
  const [faults, setFaults] = useState<Partial<Record<'site' | 'keep' | 'drop', string>>>({});
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const read = {
      ...draft,
      site: normaliseSite(draft.site),
      keep: readSelectors(draft.keep),
      drop: readSelectors(draft.drop),
    };
    const found = { site: siteFault(read.site, taken), keep: selectorFault(read.keep), drop: selectorFault(read.drop) };
    setFaults(found);
    if (!Object.values(found).some(Boolean)) onSave(read);
  };
  const chain = draft.filters && { value: { filters: draft.filters, idleFilters: draft.idleFilters }, onChange: set };
  return (
    <form ref={form} class="stack rule-editor" aria-label={t('ruleEditor')} onSubmit={submit}>
      <TextField
        label={t('ruleSite')}
        name="site"
        hint={t('ruleSiteHint')}
        error={faults.site}
        value={draft.site}
        onChange={(site) => set({ site })}
      />
      <Switch
        label={t('ruleOwnFilter')}
        name="own-filter"
        value={Boolean(chain)}
        onChange={(own) =>
          set(
            own
              ? chooseFilters({ filters: [], idleFilters: draft.idleFilters }, ['auto'])
              : { filters: undefined, idleFilters: [...draft.idleFilters, ...(draft.filters ?? [])] },
          )
        }
      />
      {chain && (
        <>
          <FilterChoice hideLabel {...chain} />
          <FilterOptions {...chain} />
          <CommentsSwitch {...chain} />
        </>
      )}
      {(['keep', 'drop'] as const).map((side) => (
        <TextField
          key={side}
          code
          rows={3}
          label={t(`rule_${side}`)}
          name={side}
          hint={t('ruleSelectorsHint')}
          error={faults[side]}
          value={draft[side]}
          onChange={(text) => set({ [side]: text })}
        />
      ))}
      <NoteChoiceFields value={draft} onChange={set} />
      <div class="row">
        <Button kind="primary" type="submit">
          {t('ruleSave')}
        </Button>
        <Button onClick={onCancel}>{t('cancel')}</Button>
      </div>
    </form>
  );
}
