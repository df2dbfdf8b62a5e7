import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Searching } from '../../../filters/query/across-pages.ts';
import { DEFAULT_THRESHOLD } from '../../../filters/query/threshold.ts';
import { GOES_ON } from '../../../follow/hint.ts';
import type { Shortfall } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import { digester } from '../../../pipeline/digest.ts';
import { importingLoaders } from '../../../pipeline/loaders.ts';
import { t } from '../../platform/i18n.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { Progress } from '../../ui/feedback.tsx';
import { Slider, TextField } from '../../ui/fields.tsx';
import { useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { BudgetField } from '../../ui/output-fields.tsx';
import { useRefined } from '../models/local/refined.tsx';
import { DocumentPane, type TabsDocument } from './document-pane.tsx';
import { findDuplicates } from './duplicates.ts';
import { FilterField } from './filter-field.tsx';
import { isPending, type Row, type RowSource } from './row-source.ts';
import { TabRow } from './tab-row.tsx';
import { type Latest, useLatest } from './use-latest.ts';
import { usePageFilter } from './use-page-filter.ts';
import { useRows } from './use-rows.ts';

interface Search {
  query: string;
  threshold: number;
  maxTokens: number | null;
}

const NO_ROWS: Row[] = [];
const LEFT_OUT = { 'no-match': 'tabsNoPassage', 'over-budget': 'tabsOverBudget' } as const;

/** Writing the document again for each page that arrives takes quadratic time, so a longer one waits for a longer lull. */
const lullMs = (pages: number): number => 300 + 20 * pages;

/** A document names what each of its pages lacks, and that includes an article's other pages. */
function withGoingOn({ page, sifting }: SiftedPage): SiftedPage {
  const more = sifting.problems.filter((problem): problem is Shortfall => problem.code === GOES_ON);
  return more.length > 0
    ? { page: { ...page, shortfalls: [...page.shortfalls, ...more] }, sifting }
    : { page, sifting };
}

function useDocument(
  chosen: Row[],
  { query, threshold, maxTokens }: Search,
  { join }: RowSource,
  isReading: boolean,
): Latest<TabsDocument> & { status: ComponentChildren } {
  const { links, images } = useSettings(generalSettings).settings ?? generalSettings.defaults;
  const digest = useMemo(() => {
    const pages = chosen.flatMap(({ content }) => content ?? []);
    return digester(join && pages.length > 0 ? [join(pages)] : pages.map(withGoingOn), importingLoaders.mathml);
  }, [chosen]);
  const write = async (how?: Searching): Promise<TabsDocument> => {
    const options = { query, threshold, links, images };
    const result = await digest({ ...options, maxTokens: maxTokens ?? undefined }, how);
    return { ...result, withoutBudget: () => digest(options, how), query, tabs: chosen.map(({ tab }) => tab) };
  };
  const inputs = [digest, query, threshold, maxTokens, links, images];
  const byWords = useLatest(() => write(), [...inputs, isReading], isReading ? lullMs(chosen.length) : undefined);
  const { value = byWords.value, status } = useRefined(query, write, inputs);
  return { ...byWords, value, status };
}

function SearchFields({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Search;
  onChange(change: Partial<Search>): void;
}): ComponentChildren {
  return (
    <>
      <div class="search">
        <TextField
          label={label}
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

interface WorkbenchProps {
  source: RowSource;
  /** Whether whole pages can be kept or dropped by a filter field. */
  hasFilter?: boolean;
  /** Controls that stand above the fields. */
  children?: ComponentChildren;
}

/** Many pages, read from `source`, as one document or one note each. */
export function Workbench({ source, hasFilter, children }: WorkbenchProps): ComponentChildren {
  const { wording } = source;
  const [unticked, setUnticked] = useState<ReadonlySet<number>>(new Set());
  const [search, setSearch] = useState<Search>({ query: '', threshold: DEFAULT_THRESHOLD, maxTokens: null });
  const { rows: listed, readAll, readOne, cancel } = useRows(source);
  const rows = listed ?? NO_ROWS;
  const ticked = useMemo(() => rows.filter(({ tab, content }) => content && !unticked.has(tab.id)), [rows, unticked]);
  const filter = usePageFilter(ticked);
  const { chosen, duplicates } = useMemo(() => {
    const passed = ticked.filter(({ tab }) => !filter.reasons.has(tab.id));
    const found = findDuplicates(passed);
    return { chosen: passed.filter((row) => !found.has(row)), duplicates: found };
  }, [ticked, filter.reasons]);
  const done = rows.filter((row) => !isPending(row)).length;
  const { value: result, failure, fresh, status } = useDocument(chosen, search, source, done < rows.length);

  const leftOut = (row: Row): string | undefined => {
    if (duplicates.has(row)) return wording.duplicate;
    const { tab } = row;
    const cause = source.join ? undefined : result?.parts[result.tabs.indexOf(tab)]?.leftOut;
    return unticked.has(tab.id) ? t('tabsUnticked') : (filter.reasons.get(tab.id) ?? (cause && t(LEFT_OUT[cause])));
  };
  const tick = (id: number, on: boolean): void =>
    setUnticked((ids) => new Set(on ? [...ids].filter((other) => other !== id) : [...ids, id]));

  return (
    <div class="workbench">
      <div class="stack">
        <section class="card stack" aria-label={hasFilter ? t('tabsFilter') : wording.query}>
          {children}
          {hasFilter && <FilterField state={filter} />}
          <SearchFields
            label={wording.query}
            value={search}
            onChange={(change) => setSearch((old) => ({ ...old, ...change }))}
          />
          {status}
        </section>
        <section class="card stack" aria-label={wording.list}>
          <div class="row">
            <h2>{wording.list}</h2>
            <p class="hint count">
              {done < rows.length
                ? wording.progress(done, rows.length)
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
            <Progress label={wording.progress(done, rows.length)} done={done} total={rows.length} />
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
        lacking={source.lacks(rows)}
        isReading={done < rows.length}
        source={source}
      />
    </div>
  );
}
