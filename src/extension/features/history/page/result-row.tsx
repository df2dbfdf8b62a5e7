import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '../../../platform/i18n.ts';
import { headlineOf } from '../../../platform/notice.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Icon } from '../../../ui/icon.tsx';
import { icons } from '../../../ui/icons.ts';
import { historyIcons } from '../icons.ts';
import type { Excerpt } from '../search/passages.ts';
import type { Entry } from '../store/records.ts';
import { dayOf, fateOf, titleOf } from '../wording.ts';
import { type Actions, copyClip, sendClip } from './actions.ts';
import type { Result } from './results.ts';

interface ResultRowProps {
  result: Result;
  actions: Actions;
  isOpen: boolean;
  onOpen(): void;
  ticked: boolean;
  onTick(ticked: boolean): void;
}

function PassageText({ text, spans }: Excerpt): ComponentChildren {
  return (
    <p class="passage" dir="auto">
      {spans.flatMap(([start, end], index) => [
        text.slice(spans[index - 1]?.[1] ?? 0, start),
        <mark key={start}>{text.slice(start, end)}</mark>,
      ])}
      {text.slice(spans.at(-1)?.[1] ?? 0)}
    </p>
  );
}

function Tools({ entry, actions: { run, remove, busy } }: { entry: Entry; actions: Actions }): ComponentChildren {
  const { id, metadata, delivery } = entry;
  const title = titleOf(entry);
  return (
    <div class="tools">
      <IconButton
        small
        name="copy-clip"
        icon={icons.copy}
        label={t('historyCopyClip', title)}
        onClick={() => run(() => copyClip(entry))}
      />
      <IconButton
        small
        name="send-clip"
        icon={icons.note}
        label={t('historySendClip', title)}
        disabled={busy}
        onClick={() => run(() => sendClip(entry, delivery?.destination))}
      />
      {/^(?:https?|file):/.test(metadata.url) && (
        <a
          class="button quiet small icon-only source"
          href={metadata.url}
          target="_blank"
          rel="noreferrer"
          title={t('historyOpenSource', title)}
          aria-label={t('historyOpenSource', title)}
        >
          <Icon path={historyIcons.source} />
        </a>
      )}
      <IconButton
        small
        name="delete-clip"
        icon={icons.trash}
        label={t('historyDeleteClip', title)}
        onClick={() => remove([id])}
      />
    </div>
  );
}

function Row({
  result: { entry, passages },
  actions,
  isOpen,
  onOpen,
  ticked,
  onTick,
}: ResultRowProps): ComponentChildren {
  const { id, kind, metadata, tags, delivery, problems } = entry;
  const title = titleOf(entry);
  const headline = headlineOf(kind === 'marks' ? 'page' : kind, problems);
  const tools = useMemo(() => <Tools entry={entry} actions={actions} />, [id, entry.at, actions.busy]);
  return (
    <li class={isOpen ? 'result open' : 'result'}>
      <input
        type="checkbox"
        aria-label={t('tabsInclude', title)}
        checked={ticked}
        onChange={(event) => onTick(event.currentTarget.checked)}
      />
      <button type="button" class="title" dir="auto" aria-current={isOpen} onClick={onOpen}>
        {title}
      </button>
      {tools}
      <div class="about">
        <p class="hint facts">
          <span>{URL.parse(metadata.url)?.host.replace(/^www\./, '')}</span>
          <time dateTime={entry.at}>{dayOf(entry)}</time>
          <span class={delivery?.state === 'unsent' ? 'fate problem' : 'fate'}>{fateOf(entry)}</span>
          {tags.map((tag) => (
            <span key={tag} class="badge">
              {tag}
            </span>
          ))}
        </p>
        {headline && <p class="hint problem">{headline}</p>}
        {passages.map((passage, index) => (
          <PassageText key={index} {...passage} />
        ))}
      </div>
    </li>
  );
}

/** Drawing rows costs more than the search does, so a keystroke draws only what it changes. */
export function ResultRow(props: ResultRowProps): ComponentChildren {
  const { result, isOpen, ticked, actions } = props;
  return useMemo(() => <Row {...props} />, [result, isOpen, ticked, actions.busy]);
}
