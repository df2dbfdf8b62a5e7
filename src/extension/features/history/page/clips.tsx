import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plural, t } from '../../../platform/i18n.ts';
import { Button } from '../../../ui/button.tsx';
import { NoticeBox, Problems, Progress } from '../../../ui/feedback.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { useRefined } from '../../models/local/refined.tsx';
import { FaultPlace } from '../../tabs/filter-field.tsx';
import { useLatest } from '../../tabs/use-latest.ts';
import { faultIn } from '../search/filter.ts';
import type { Actions } from './actions.ts';
import { withMeaning } from './by-meaning.ts';
import { ClipPane } from './clip-pane.tsx';
import { CombinedPane } from './combined-pane.tsx';
import { ResultRow } from './result-row.tsx';
import { latestResults, type Results, searchResults } from './results.ts';
import { type Index, useIndex } from './use-index.ts';

const PAGE_SIZE = 20;

function countOf({ searched, loosened, total }: Results): string {
  if (total === 0) return t(searched ? 'historyNoMatch' : 'historyEmpty');
  return plural(loosened ? 'historyLoosened' : searched ? 'historyFound' : 'historyClips', total);
}

function IndexStatus({ indexed, waiting, failure }: Index): ComponentChildren {
  if (waiting === 0) return <NoticeBox notice={failure} />;
  const message = t('historyIndexed', indexed, indexed + waiting);
  if (failure) return <NoticeBox notice={{ tone: 'warning', message, details: [failure.message] }} />;
  return (
    <div class="indexing">
      <p class="hint">{message}</p>
      <Progress label={message} done={indexed} total={indexed + waiting} />
    </div>
  );
}

export function Clips({ revision, actions }: { revision: number; actions: Actions }): ComponentChildren {
  const [asked, setAsked] = useState({
    text: new URLSearchParams(location.search).get('search') ?? '',
    limit: PAGE_SIZE,
  });
  const [ticked, setTicked] = useState<string[]>([]);
  const [openId, setOpenId] = useState<string>();
  const index = useIndex(revision);
  const { text, limit } = asked;
  const fault = useMemo(() => faultIn(text), [text]);
  const latest = useLatest<Results | undefined>(
    async (): Promise<Results | undefined> => {
      if (!text.trim()) return latestResults(limit);
      // A half-typed filter leaves the last results standing.
      return fault ? latest.value : index.search && searchResults(index.search, text, limit);
    },
    [asked, revision, index.search],
    0,
  );
  const byWords = latest.value;
  const refined = useRefined(
    latest.fresh && !fault ? (byWords?.words ?? '') : '',
    async ({ signal }, onProgress) => byWords && withMeaning(text, byWords, signal, onProgress),
    [byWords],
  );
  const results = refined.value ?? byWords;
  const shown = results?.shown ?? [];
  const open = (shown.find(({ entry }) => entry.id === openId) ?? shown[0])?.entry;
  const tick = (id: string, on: boolean): void =>
    setTicked((ids) => (on ? [...ids, id] : ids.filter((other) => other !== id)));
  const remove = (ids: string[]): void => {
    setTicked((all) => all.filter((id) => !ids.includes(id)));
    actions.remove(ids);
  };

  return (
    <div class="workbench">
      <div class="stack">
        <search class="card stack">
          <TextField
            label={t('historySearch')}
            name="search"
            type="search"
            placeholder={t('historySearchPlaceholder')}
            hint={t('historySearchHint')}
            error={fault?.message}
            value={text}
            onChange={(typed) => setAsked({ text: typed, limit: PAGE_SIZE })}
          />
          <FaultPlace text={text} fault={fault} />
          <NoticeBox notice={latest.failure} />
          <Problems problems={refined.value?.problems ?? []} />
          {refined.status}
          {refined.value?.partlyRead && <p class="hint">{t('localPartlyRead')}</p>}
          {!latest.failure && <IndexStatus {...index} />}
        </search>
        <section class="card stack" aria-label={t('historyView_clips')} aria-busy={!latest.fresh}>
          <div class="row">
            <p class="hint count" role="status">
              {results && countOf(results)}
            </p>
            {shown.length > 0 && (
              <Button
                kind="quiet"
                small
                name="tick-all"
                onClick={() => setTicked(ticked.length > 0 ? [] : shown.map(({ entry }) => entry.id))}
              >
                {t(ticked.length > 0 ? 'tabsTickNone' : 'historyTickShown')}
              </Button>
            )}
          </div>
          {shown.length > 0 && (
            <ul class="results">
              {shown.map((result) => (
                <ResultRow
                  key={result.entry.id}
                  result={result}
                  actions={{ ...actions, remove }}
                  isOpen={ticked.length === 0 && result.entry === open}
                  onOpen={() => {
                    setOpenId(result.entry.id);
                    setTicked([]);
                  }}
                  ticked={ticked.includes(result.entry.id)}
                  onTick={(on) => tick(result.entry.id, on)}
                />
              ))}
            </ul>
          )}
          {results && results.total > limit && (
            <Button name="more" onClick={() => setAsked({ text, limit: limit + 2 * PAGE_SIZE })}>
              {t('historyMore')}
            </Button>
          )}
        </section>
      </div>
      {ticked.length > 0 ? (
        <CombinedPane ids={ticked} words={results?.words ?? ''} revision={revision} actions={{ ...actions, remove }} />
      ) : (
        open && <ClipPane entry={open} actions={actions} />
      )}
    </div>
  );
}
