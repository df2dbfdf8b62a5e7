import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { AllPagesOffer } from '../../features/follow/popup.tsx';
import { FramesPopup } from '../../features/frames/popup.tsx';
import { highlightTab } from '../../features/highlight/calls.ts';
import { ClippedBefore } from '../../features/history/popup.tsx';
import { MarksPopup } from '../../features/marks/popup.tsx';
import { ModelsPopup } from '../../features/models/popup.tsx';
import { NotesPopup } from '../../features/notes/popup.tsx';
import { PdfPopup } from '../../features/pdf/popup.tsx';
import { ReviewOffer } from '../../features/review/popup.tsx';
import { RulesPopup } from '../../features/rules/popup.tsx';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { failureNotice, headlineOf, type Notice } from '../../platform/notice.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { takeNotice } from '../../platform/toolbar.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Segmented } from '../../ui/fields.tsx';
import { CommentsSwitch, FilterChoice } from '../../ui/filter-fields.tsx';
import { focusOnce, useSettings } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { QueryBox } from '../../ui/query-box.tsx';
import { Header } from './header.tsx';
import { MoreOptions } from './more-options.tsx';
import type { PreviewFeed } from './preview-feed.ts';
import { PreviewPane } from './preview-pane.tsx';
import type { PopupProps, PopupTab } from './props.ts';

interface OpenPanel {
  title: string;
  Panel(props: PopupProps): ComponentChildren;
}

/** Enter copies, unless the control that has the focus has a use for it. */
function useCopyKey(copy: (() => void) | undefined): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || event.isComposing || event.defaultPrevented) return;
      const claimed = (event.target as Element).matches('button, a, summary, select, textarea, .input');
      if (claimed && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      copy?.();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [copy]);
}

export function Popup({ tab, feed }: { tab: PopupTab; feed: PreviewFeed }): ComponentChildren {
  const [, setFeedState] = useState(feed.state);
  const [notice, report] = useState<Notice>();
  const [panel, setPanel] = useState<OpenPanel>();
  const [expanded, setExpanded] = useState(false);
  const general = useSettings(generalSettings);
  feed.onChange = setFeedState;
  useEffect(() => void takeNotice(tab.id).then((left) => left && report(left)), [tab.id]);

  const { preview, problem, pending } = feed.state;
  const recipe = feed.state.recipe && { ...feed.state.recipe, ...pending };
  const props: PopupProps = {
    tab,
    preview,
    report,
    update(change) {
      report(undefined);
      feed.update(change);
    },
    attempt: (work) => void work().catch((error) => report(failureNotice(error))),
    openPanel: (title, Panel) => setPanel({ title, Panel }),
    closePanel: () => setPanel(undefined),
  };

  const copy = (): void =>
    props.attempt(async () => {
      // The worker is told all that the popup shows, so that the popup may close at once.
      const { tone, message } = await coreWorker.copy({ tabId: tab.id, scope: 'seen', ...recipe, ...pending });
      report({ tone, message });
    });
  const step = async (direction: 1 | -1): Promise<number> => {
    await feed.settled();
    return highlightTab(tab.id).step(direction);
  };
  useCopyKey(panel ? undefined : copy);

  if (panel) {
    return (
      <>
        <header class="top">
          <IconButton icon={icons.back} label={t('back')} ref={focusOnce} onClick={props.closePanel} />
          <h1>{panel.title}</h1>
        </header>
        <main class="panel stack">
          <panel.Panel {...props} />
          <NoticeBox notice={notice} />
        </main>
      </>
    );
  }

  const scopes = (['selection', 'page'] as const).map((value) => ({ value, label: t(`scope_${value}`) }));
  const filtered = recipe?.scope !== 'selection';
  const filters = { value: recipe ?? general.settings ?? { filters: [], idleFilters: [] }, onChange: props.update };
  const isOnShow = [problem?.message, headlineOf('page', preview?.problems ?? [])].includes(notice?.message);
  const unreadable = problem && !recipe;
  return (
    <>
      <Header {...props} />
      <main class="body">
        {!unreadable && (
          <>
            <QueryBox query={pending.query ?? recipe?.query ?? ''} recipe={recipe} {...props} step={step} />
            <div class="choices">
              {recipe && (preview?.hasSelection ?? true) && (
                <Segmented
                  label={t('scope')}
                  name="scope"
                  hideLabel
                  choices={scopes}
                  value={recipe.scope}
                  onChange={(scope) => props.update({ scope })}
                />
              )}
              {filtered && <FilterChoice hideLabel {...filters} />}
              <IconButton
                icon={icons.sliders}
                label={t('moreOptions')}
                id="more"
                aria-expanded={expanded}
                onClick={() => setExpanded(!expanded)}
              />
            </div>
          </>
        )}
        {expanded && recipe && general.settings && (
          <MoreOptions recipe={recipe} update={props.update} settings={general.settings} save={general.save} />
        )}
        <PreviewPane preview={preview} problem={problem} collapsed={expanded} />
        <PdfPopup {...props} problem={problem} readAgain={() => feed.readAgain()} />
        <AllPagesOffer {...props} />
        <ClippedBefore {...props} />
        <MarksPopup {...props} />
        <FramesPopup {...props} />
        <ReviewOffer {...props} />
        {!unreadable && (
          <div class="extras">
            {filtered && !preview?.isPdf && <CommentsSwitch {...filters} />}
            {!preview?.isPdf && <RulesPopup {...props} />}
            <ModelsPopup {...props} />
          </div>
        )}
        <NoticeBox notice={general.failure ?? (isOnShow ? undefined : notice)} />
      </main>
      {!unreadable && (
        <footer class="actions">
          <Button
            kind="primary"
            id="copy"
            icon={icons.copy}
            disabled={problem !== undefined || preview?.text === ''}
            onClick={copy}
          >
            {t(
              preview && preview.kind !== 'page'
                ? `copy_${preview.kind}`
                : `copyAs_${general.settings?.format ?? 'markdown'}`,
            )}
            <span class="key" aria-hidden="true">
              {recipe?.query.trim() ? t('keyCopyMatches') : '↵'}
            </span>
          </Button>
          <NotesPopup {...props} />
        </footer>
      )}
    </>
  );
}
