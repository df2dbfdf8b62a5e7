import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DEFAULT_THRESHOLD } from '../../filters/query/threshold.ts';
import type { Preview } from '../content/preview.ts';
import { describePlace } from '../features/highlight/place.ts';
import { t } from '../platform/i18n.ts';
import type { Recipe } from '../platform/settings/recipe.ts';
import { IconButton } from './button.tsx';
import { CutOff } from './cut-off.tsx';
import { Icon } from './icon.tsx';
import { icons } from './icons.ts';

interface QueryProps {
  query: string;
  recipe: Recipe | undefined;
  preview: Pick<Preview, 'kind' | 'matches' | 'model'> | undefined;
  update(change: Partial<Recipe>): void;
  attempt(work: () => Promise<unknown>): void;
  /** Gives the rank stepped to, from 1. */
  step(direction: 1 | -1): Promise<number>;
}

/** Where the slider rests before it is moved. Cosines are absolute, and a good one is far below 1. */
const restingThreshold = { bm25: DEFAULT_THRESHOLD, cosine: 0.2 };

export function QueryBox({ query, recipe, preview, update, attempt, step }: QueryProps): ComponentChildren {
  const input = useRef<HTMLInputElement>(null);
  const [rank, setRank] = useState<number>();
  useLayoutEffect(() => input.current?.focus(), []);
  const searching = query.trim() !== '' || preview?.model?.type === 'semantic';
  const count = preview?.matches ?? 0;

  const change = (next: Partial<Recipe>): void => {
    setRank(undefined);
    update(next);
  };
  const go = (direction: 1 | -1): void =>
    attempt(async () => {
      const place = await step(direction);
      setRank(place > 0 ? place - 1 : undefined);
    });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !searching || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(event.shiftKey ? -1 : 1);
  };

  return (
    <search class="query">
      <div class="query-box">
        <Icon path={icons.search} />
        <input
          ref={input}
          id="query"
          type="search"
          dir={query ? 'auto' : undefined}
          autocomplete="off"
          spellcheck={false}
          aria-label={t('queryLabel')}
          placeholder={t('queryPlaceholder')}
          value={query}
          onInput={(event) => change({ query: event.currentTarget.value })}
          onKeyDown={onKeyDown}
        />
        <span id="match-count" role="status">
          {searching &&
            preview?.kind === 'matches' &&
            describePlace(count, rank !== undefined && rank < count ? rank : undefined)}
        </span>
        {searching && (
          <>
            <IconButton icon={icons.up} label={t('previousMatch')} disabled={count === 0} onClick={() => go(-1)} />
            <IconButton icon={icons.down} label={t('nextMatch')} disabled={count === 0} onClick={() => go(1)} />
          </>
        )}
      </div>
      {recipe && query.trim() && (
        <CutOff
          name="cut-off"
          min={0}
          max={1}
          value={recipe.threshold ?? restingThreshold[recipe.matcher]}
          onChange={(threshold) => change({ threshold })}
        />
      )}
    </search>
  );
}
