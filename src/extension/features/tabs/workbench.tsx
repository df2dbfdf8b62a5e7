import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Searching } from '../../../filters/query/across-pages.ts';
import { DEFAULT_THRESHOLD } from '../../../filters/query/threshold.ts';
import { digester } from '../../../pipeline/digest.ts';
import { importingLoaders } from '../../../pipeline/loaders.ts';
import { t } from '../../platform/i18n.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { Progress } from '../../ui/feedback.tsx';
import { Segmented, Slider, TextField } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { BudgetField } from '../../ui/output-fields.tsx';
import { useRefined } from '../models/local/refined.tsx';
import { DocumentPane, type TabsDocument } from './document-pane.tsx';
import { findDuplicates } from './duplicates.ts';
import { FilterField } from './filter-field.tsx';
import { selectedIds, type TabScope } from './read-tab.ts';
import { TabRow } from './tab-row.tsx';
import { type Latest, useLatest } from './use-latest.ts';
import { usePageFilter } from './use-page-filter.ts';
import { isPending, type Row, useRows } from './use-rows.ts';

interface Search {
  query: string;
  threshold: number;
  maxTokens: number | null;
}

const NO_ROWS: Row[] = [];
const LEFT_OUT = { 'no-match': 'tabsNoPassage', 'over-budget': 'tabsOverBudget' } as const;

function useDocument(
  chosen: Row[],
  { query, threshold, maxTokens }: Search,
): Latest<TabsDocument> & { status: ComponentChildren } {
  const { links, images } = useSettings(generalSettings).settings ?? generalSettings.defaults;
  const digest = useMemo(
    () =>
      digester(
        chosen.flatMap(({ content }) => content ?? []),
        importingLoaders.mathml,
      ),
    [chosen],
  );
  const write = async (how?: Searching): Promise<TabsDocument> => {
    const options = { query, threshold, links, images };
    const result = await digest({ ...options, maxTokens: maxTokens ?? undefined }, how);
    return { ...result, withoutBudget: () => digest(options, how), query, tabs: chosen.map(({ tab }) => tab) };
  };
  const inputs = [digest, query, threshold, maxTokens, links, images];
  const byWords = useLatest(() => write(), inputs);
  const { value = byWords.value, status } = useRefined(query, write, inputs);
  return { ...byWords, value, status };
}

function SearchFields({
  value,
  onChange,
}: {
  value: Search;
  onChange(change: Partial<Search>): void;
}): ComponentChildren {
  return (
    <>
      <div class="search">
        <TextField
          label={t('tabsQuery')}
          name="query"
          type="search"
          placeholder={t('queryPlaceholder')}
          value={value.query}
          onChange={(query) => onChange({ query })}
        />
        <BudgetField value={value.maxTokens} onChange={(maxTokens) => onChange({ maxTokens })} />
      </div>
      {value.query.trim() && (
        <Slider
          label={t('cutOff')}
          name="threshold"
          min={0}
          max={1}
          step={0.05}
          value={value.threshold}
          onChange={(threshold) => onChange({ threshold })}
        />
      )}
    </>
  );
}

export function Workbench(): ComponentChildren {
  const [scope, setScope] = useState<TabScope>(selectedIds.length > 1 ? 'selected' : 'window');
  const [unticked, setUnticked] = useState<ReadonlySet<number>>(new Set());
  const [search, setSearch] = useState<Search>({ query: '', threshold: DEFAULT_THRESHOLD, maxTokens: null });
  const { rows: listed, readAll, readOne, cancel } = useRows(scope);
  const rows = listed ?? NO_ROWS;
  const ticked = useMemo(() => rows.filter(({ tab, content }) => content && !unticked.has(tab.id)), [rows, unticked]);
  const filter = usePageFilter(ticked);
  const { chosen, duplicates } = useMemo(() => {
    const passed = ticked.filter(({ tab }) => !filter.reasons.has(tab.id));
    const found = findDuplicates(passed);
    return { chosen: passed.filter((row) => !found.has(row)), duplicates: found };
  }, [ticked, filter.reasons]);
  const { value: result, failure, fresh, status } = useDocument(chosen, search);

  const leftOut = (row: Row): string | undefined => {
    if (duplicates.has(row)) return t('tabsDuplicate');
    const { tab } = row;
    const cause = result?.parts[result.tabs.indexOf(tab)]?.leftOut;
    return unticked.has(tab.id) ? t('tabsUnticked') : (filter.reasons.get(tab.id) ?? (cause && t(LEFT_OUT[cause])));
  };
  const tick = (id: number, on: boolean): void =>
    setUnticked((ids) => new Set(on ? [...ids].filter((other) => other !== id) : [...ids, id]));
  const done = rows.filter((row) => !isPending(row)).length;
  const scopes = [
    { value: 'selected' as const, label: t('tabsScopeSelected', selectedIds.length) },
    { value: 'window' as const, label: t('tabsScopeWindow') },
  ];

  return (
    <div class="workbench">
      <div class="stack">
        <section class="card stack" aria-label={t('tabsFilter')}>
          {selectedIds.length > 1 && (
            <Segmented
              label={t('tabsScope')}
              name="scope"
              choices={scopes}
              value={scope}
              onChange={(chosen: TabScope) => setScope(chosen)}
            />
          )}
          <FilterField state={filter} />
          <SearchFields value={search} onChange={(change) => setSearch((old) => ({ ...old, ...change }))} />
          {status}
        </section>
        <section class="card stack" aria-label={t('tabsList')}>
          <div class="row">
            <h2>{t('tabsList')}</h2>
            <p class="hint count">
              {done < rows.length
                ? t('tabsProgress', done, rows.length)
                : t('tabsIncluded', chosen.filter((row) => !leftOut(row)).length, rows.length)}
            </p>
            <Button
              kind="quiet"
              small
              name="tick-all"
              onClick={() => setUnticked(new Set(unticked.size > 0 ? [] : rows.map(({ tab }) => tab.id)))}
            >
              {t(unticked.size > 0 ? 'tabsTickAll' : 'tabsTickNone')}
            </Button>
            {done < rows.length ? (
              <Button small name="cancel" icon={icons.close} onClick={cancel}>
                {t('cancel')}
              </Button>
            ) : (
              <Button small name="read" icon={icons.retry} onClick={readAll}>
                {t('tabsReadAgain')}
              </Button>
            )}
          </div>
          {done < rows.length && (
            <Progress label={t('tabsProgress', done, rows.length)} done={done} total={rows.length} />
          )}
          {listed?.length === 0 && <p class="hint">{t('tabsNone')}</p>}
          <ul class="tabs">
            {rows.map((row) => (
              <TabRow
                key={row.tab.id}
                row={row}
                ticked={!unticked.has(row.tab.id)}
                leftOut={leftOut(row)}
                onTick={(on) => tick(row.tab.id, on)}
                onRetry={() => readOne(row.tab)}
              />
            ))}
          </ul>
        </section>
      </div>
      <DocumentPane
        result={result}
        failure={failure}
        ready={fresh && filter.settled}
        unread={rows.filter(({ content }) => !content).length}
      />
    </div>
  );
}
