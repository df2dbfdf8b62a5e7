import { type ComponentChildren, render } from 'preact';
import { footBar } from '../../content/layers.ts';
import { keepOnTop } from '../../content/on-top.ts';
import { createOverlay } from '../../content/overlay.ts';
import { t } from '../../platform/i18n.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import controls from '../../ui/controls.css?inline';
import floating from '../../ui/floating.css?inline';
import { Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import theme from '../../ui/theme.css?inline';
import css from './bar.css?inline';
import { describePlace } from './place.ts';

interface BarState {
  query: string;
  count: number;
  /** From 0. Undefined until the user steps. */
  rank: number | undefined;
}

interface BarActions {
  step(direction: 1 | -1): void;
  copy(): void;
  close(): void;
}

export interface Bar {
  update(state: BarState): void;
}

function BarView({ query, count, rank, step, copy, close }: BarState & BarActions): ComponentChildren {
  const none = count === 0;
  return (
    <section class="floating bar" aria-label={t('matchesBar')} ref={footBar}>
      <Logo size={20} />
      <bdi class="query">{query}</bdi>
      <span class="count" role="status">
        {describePlace(count, rank)}
      </span>
      <IconButton icon={icons.up} label={t('previousMatch')} disabled={none} onClick={() => step(-1)} />
      <IconButton icon={icons.down} label={t('nextMatch')} disabled={none} onClick={() => step(1)} />
      <Button kind="primary" small disabled={none} onClick={copy}>
        {t('copy')}
      </Button>
      <IconButton icon={icons.close} label={t('clearMatches')} onClick={close} />
    </section>
  );
}

/** The bar appears at its first update. */
export function createBar(actions: BarActions, signal: AbortSignal): Bar {
  let root: ShadowRoot | undefined;
  signal.addEventListener('abort', () => root && render(null, root));
  return {
    update(state) {
      const isNew = !root;
      root ??= createOverlay('matches', theme + controls + floating + css, signal);
      render(<BarView {...state} {...actions} />, root);
      if (isNew) keepOnTop(root.firstElementChild as HTMLElement, signal);
    },
  };
}
