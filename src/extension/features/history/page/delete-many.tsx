import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { bySite } from '../../../../filters/pages/by-address.ts';
import { byDate } from '../../../../filters/pages/by-date.ts';
import { readPeriod } from '../../../../filters/pages/dates.ts';
import type { PageFilter } from '../../../../filters/pages/page-filter.ts';
import { plural, t } from '../../../platform/i18n.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Segmented, TextField } from '../../../ui/fields.tsx';
import { icons } from '../../../ui/icons.ts';
import { useLatest } from '../../tabs/use-latest.ts';
import { subjectOf } from '../search/filter.ts';
import { database } from '../store/database.ts';
import type { Actions } from './actions.ts';

const EXTENTS = ['site', 'period', 'all'] as const;

interface Choice {
  extent: (typeof EXTENTS)[number];
  site: string;
  from: string;
  to: string;
}

/** Empty fields choose nothing. */
function filterOf({ extent, site, from, to }: Choice): PageFilter {
  if (extent === 'all') return () => true;
  if (extent === 'site' && site.trim()) return bySite(site.trim().replace(/^(\w+:\/\/)?(?:www|\*)\./i, '$1'));
  if (extent === 'site' || !(from + to).trim()) return () => false;
  return byDate({
    start: from.trim() ? readPeriod(from).first : undefined,
    end: to.trim() ? readPeriod(to).last : undefined,
  });
}

/** Goes by the entries and not by the index, which may lag. */
export function DeleteMany({ revision, actions }: { revision: number; actions: Actions }): ComponentChildren {
  const [choice, setChoice] = useState<Choice>({ extent: 'site', site: '', from: '', to: '' });
  const change = (part: Partial<Choice>): void => setChoice((last) => ({ ...last, ...part }));
  const entries = useMemo(async () => (await database()).getAll('entries'), [revision]);
  const {
    value: ids = [],
    failure,
    fresh,
  } = useLatest(async () => {
    const filter = filterOf(choice);
    return (await entries).flatMap(({ id, at, tags, metadata: { url } }) =>
      filter(subjectOf({ url, at, tags })) ? id : [],
    );
  }, [entries, choice]);
  const choices = EXTENTS.map((value) => ({ value, label: t(`historyExtent_${value}`) }));
  return (
    <Card title={t('historyDeleteTitle')} hint={t('historyDeleteHint')}>
      <Segmented
        label={t('historyDeleteTitle')}
        name="extent"
        hideLabel
        choices={choices}
        value={choice.extent}
        onChange={(extent: Choice['extent']) => change({ extent })}
      />
      {choice.extent === 'site' && (
        <TextField
          label={t('historySite')}
          name="site"
          placeholder="example.org"
          value={choice.site}
          onChange={(site) => change({ site })}
        />
      )}
      {choice.extent === 'period' && (
        <div class="columns">
          <TextField
            label={t('historyFrom')}
            name="from"
            placeholder="2025-01"
            value={choice.from}
            onChange={(from) => change({ from })}
          />
          <TextField
            label={t('historyTo')}
            name="to"
            placeholder="today"
            value={choice.to}
            onChange={(to) => change({ to })}
          />
        </div>
      )}
      <div class="row">
        <Button
          kind="danger"
          name="delete-many"
          icon={icons.trash}
          disabled={!fresh || ids.length === 0 || actions.busy}
          onClick={() => actions.remove(ids)}
        >
          {plural('historyDelete', ids.length)}
        </Button>
        <p class="hint problem" role="status">
          {failure?.message}
        </p>
      </div>
    </Card>
  );
}
