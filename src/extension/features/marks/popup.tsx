import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { PopupProps } from '../../pages/popup/props.ts';
import { plural, t } from '../../platform/i18n.ts';
import { hasAccess, requestAccess } from '../../platform/permissions.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { useLoaded } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { type Listed, MAX_COMMENT_CHARS, marksTab, marksWorker } from './calls.ts';
import { MARKER_ICON, MarksChoice } from './choice.tsx';
import { COLOURS, SHADES } from './colours.ts';
import './popup.css';
import './swatches.css';

/** Asked once the preview is in, and the tab only if it can have marks, so that a plain copy waits for nothing. */
function useMarks({ tab, preview, attempt }: PopupProps): [Listed[] | undefined, () => Promise<void>] {
  const [marks, setMarks] = useState<Listed[]>();
  const reload = async (): Promise<void> => {
    const mayHave = tab.incognito || (await marksWorker.load(tab.url))?.length;
    setMarks(mayHave ? await marksTab(tab.id).list() : []);
  };
  const isReady = preview !== undefined;
  useEffect(() => void (isReady && attempt(reload)), [isReady]);
  return [marks, reload];
}

export function MarksPopup(props: PopupProps): ComponentChildren {
  const { tab, preview, attempt, update, openPanel } = props;
  const [marks = [], reload] = useMarks(props);
  const hasMatches = Boolean(preview?.matches) && preview?.recipe.scope === 'page';
  const hasSelection = Boolean(preview?.hasSelection) && !hasMatches;
  const mark = (): void =>
    attempt(async () => {
      if (hasSelection) {
        await marksTab(tab.id).act({ action: 'mark' });
        return window.close();
      }
      await marksTab(tab.id).markMatches();
      update({ query: '' });
      await reload();
    });
  // The key works from the moment that its button shows.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.code !== 'KeyM' || !event.altKey || event.ctrlKey || !(hasSelection || hasMatches)) return;
      event.preventDefault();
      mark();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  });
  const output = preview?.recipe.marks ?? 'none';
  if (marks.length === 0 && !hasSelection && !hasMatches && output === 'none') return null;
  const lost = marks.filter(({ found }) => found !== 'whole').length;
  return (
    <div class="marks-row">
      {(hasSelection || hasMatches) && (
        <Button id="mark" small icon={MARKER_ICON} title="Alt+M" aria-keyshortcuts="Alt+M" onClick={mark}>
          {t(hasSelection ? 'marksMarkSelection' : 'marksMarkMatches')}
        </Button>
      )}
      {marks.length > 0 && (
        <Button
          id="marks"
          kind="quiet"
          small
          icon={lost > 0 ? icons.alert : MARKER_ICON}
          onClick={() => openPanel(t('marksTitle'), MarksPanel)}
        >
          {lost > 0 ? plural('marksCountLost', marks.length, lost) : plural('marksCount', marks.length)}
        </Button>
      )}
      {(marks.length > 0 || output !== 'none') && (
        <MarksChoice hideLabel value={output} onChange={(chosen) => update({ marks: chosen })} />
      )}
    </div>
  );
}

function OnLoadOffer({ tab, attempt }: PopupProps): ComponentChildren {
  const access = { urls: [tab.url] };
  const [isGranted, setGranted] = useLoaded(async () => !tab.url.startsWith('http') || hasAccess(access));
  if (tab.incognito) return <p class="hint">{t('marksPrivate')}</p>;
  if (isGranted !== false) return null;
  return (
    <Button id="marks-on-load" small onClick={() => attempt(async () => setGranted(await requestAccess(access)))}>
      {t('marksOnLoad')}
    </Button>
  );
}

function MarkCard({
  mark,
  popup,
  reload,
}: {
  mark: Listed;
  popup: PopupProps;
  reload(): Promise<void>;
}): ComponentChildren {
  const { id, exact, colour, found } = mark;
  const [comment, setComment] = useState(mark.comment);
  const tab = marksTab(popup.tab.id);
  // The preview shows the marks too.
  const change = (work: Promise<void>): void => popup.attempt(() => work.then(reload).then(() => popup.update({})));
  return (
    <li class={`mark-card ${found}`} style={{ '--shade': SHADES[colour] }}>
      {found !== 'whole' && <p class="lost">{t(`marksFound_${found}`)}</p>}
      <blockquote dir="auto">{exact.replaceAll('\uFFFC', t('marksPicture'))}</blockquote>
      <TextField
        label={t('marksComment')}
        name={`comment-${id}`}
        hideLabel
        rows={2}
        placeholder={t('marksComment')}
        value={comment}
        check={(text) => (text.length > MAX_COMMENT_CHARS ? t('marksCommentTooLong', MAX_COMMENT_CHARS) : undefined)}
        onChange={(text) => {
          setComment(text);
          popup.attempt(() => tab.edit({ id, comment: text }).then(() => popup.update({})));
        }}
      />
      <div class="row">
        {COLOURS.map((each) => (
          <button
            key={each}
            type="button"
            class="swatch"
            style={{ '--shade': SHADES[each] }}
            aria-label={t(`marksMenu_${each}`)}
            aria-pressed={each === colour}
            onClick={() => change(tab.edit({ id, colour: each }))}
          />
        ))}
        <span class="gap" />
        {found !== 'no' && (
          <IconButton icon={icons.eye} label={t('marksReveal')} onClick={() => popup.attempt(() => tab.reveal(id))} />
        )}
        <IconButton icon={icons.trash} label={t('marksRemove')} onClick={() => change(tab.remove(id))} />
      </div>
    </li>
  );
}

function MarksPanel(props: PopupProps): ComponentChildren {
  const [marks, reload] = useMarks(props);
  if (!marks) return null;
  if (marks.length === 0) return <p class="hint">{t('marksNone')}</p>;
  return (
    <>
      <ul class="mark-list stack">
        {marks.map((mark) => (
          <MarkCard key={mark.id} mark={mark} popup={props} reload={reload} />
        ))}
      </ul>
      <OnLoadOffer {...props} />
    </>
  );
}
