import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { SendReport } from '../../../page/note.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Digest } from '../../../pipeline/digest.ts';
import { plural, t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { type Notice, resultNotice } from '../../platform/notice.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox, Problems } from '../../ui/feedback.tsx';
import { useAction } from '../../ui/hooks.ts';
import { icons } from '../../ui/icons.ts';
import { roundTokens } from '../../ui/size.ts';
import { keepCopies } from '../history/store/clips.ts';
import type { TabSource } from '../notes/calls.ts';
import { sendEachToNotes } from '../notes/send.ts';
import { MarkdownPreview } from './markdown-preview.tsx';
import type { OpenTab } from './read-tab.ts';
import type { RowSource } from './row-source.ts';

/** A digest with what it was made from. */
export interface TabsDocument extends Digest {
  /** One for each part. */
  tabs: OpenTab[];
  query: string;
  /** The budget is for a chat, and does not cut notes. */
  withoutBudget(): Promise<Digest>;
}

interface DocumentPaneProps {
  result: TabsDocument | undefined;
  failure: Notice | undefined;
  /** Whether `result` answers the fields as they now stand. */
  ready: boolean;
  /** The pages that are not in it, since they have not been read. */
  lacking: Problem[];
  isReading: boolean;
  source: RowSource;
}

type Context = Pick<DocumentPaneProps, 'lacking' | 'source'>;

function describe({ parts, size, tabs }: TabsDocument, { wording, join }: RowSource): string {
  const amount = t('sizeAmount', plural('words', size.words), plural('tokens', roundTokens(size.tokens)));
  return wording.size(join ? tabs.length : parts.filter((part) => !part.leftOut).length, amount);
}

/** One for each page that has a share in `digest`. */
function sourcesOf({ parts }: Digest, { tabs, query }: TabsDocument, { source, lacking }: Context): TabSource[] {
  return parts
    .map(({ markdown, metadata, shortfalls }, index) => ({
      markdown,
      metadata,
      problems: source.join ? [...shortfalls, ...lacking] : shortfalls,
      query: query.trim() || undefined,
      private: tabs[index]?.incognito,
      tabId: (tabs[index]?.id ?? -1) < 0 ? undefined : tabs[index]?.id,
    }))
    .filter(({ markdown }) => markdown);
}

/** Each page goes into the history as it was before the budget cut it. */
async function keepCopied(result: TabsDocument, context: Context): Promise<Problem[]> {
  if (browser.extension.inIncognitoContext || !(await generalSettings.load()).keepCopies) return [];
  return keepCopies(sourcesOf(await result.withoutBudget(), result, context).filter((source) => !source.private));
}

async function copy(result: TabsDocument, context: Context): Promise<Notice> {
  await coreWorker.writeClipboard({ text: result.markdown });
  const problems = [...result.problems, ...context.lacking, ...(await keepCopied(result, context))];
  return resultNotice(
    'copy',
    { tone: 'success', message: t('tabsCopied', describe(result, context.source)) },
    problems,
  );
}

async function send(result: TabsDocument, context: Context): Promise<Notice> {
  const whole = await result.withoutBudget();
  const reports = await sendEachToNotes(sourcesOf(whole, result, context));
  const count = (state: SendReport['state']): number => reports.filter((report) => report.state === state).length;
  const counts = [
    ['tabsSaved', count('saved')],
    ['tabsHanded', count('handed')],
    ['tabsFailed', count('failed')],
  ] as const;
  const done: Notice = {
    tone: count('failed') > 0 ? 'error' : count('handed') > 0 ? 'info' : 'success',
    message: counts.flatMap(([key, number]) => (number > 0 ? plural(key, number) : [])).join(' '),
    details: reports.flatMap(({ state, message }) => (state === 'saved' ? [] : message)),
  };
  // The document's own problems say which page each shortfall is of.
  const ofSending = reports.flatMap(({ problems }) => problems.filter(({ missing }) => !missing));
  return resultNotice('note', done, [...whole.problems, ...context.lacking, ...ofSending]);
}

export function DocumentPane({ result, failure, ready, isReading, ...context }: DocumentPaneProps): ComponentChildren {
  const { run, busy, notice } = useAction();
  const markdown = result?.markdown ?? '';
  const disabled = !ready || !markdown || busy;
  // A confirmation is about one document, and goes when the document changes.
  const [actedOn, setActedOn] = useState('');
  const act = (action: (result: TabsDocument, context: Context) => Promise<Notice>): void => {
    setActedOn(markdown);
    if (result) void run(() => action(result, context));
  };
  return (
    <section class="card stack document" aria-label={t('tabsPreview')}>
      <div>
        <h2>{t('tabsPreview')}</h2>
        <p class="hint size" role="status">
          {result && markdown ? describe(result, context.source) : t('tabsEmpty')}
        </p>
      </div>
      <div class="row">
        <Button kind="primary" name="copy" icon={icons.copy} disabled={disabled} onClick={() => act(copy)}>
          {t('tabsCopy')}
        </Button>
        <Button name="send" icon={icons.note} disabled={disabled} onClick={() => act(send)}>
          {context.source.wording.send}
        </Button>
      </div>
      <NoticeBox notice={failure ?? (actedOn === markdown || notice?.tone === 'error' ? notice : undefined)} />
      <Problems result="document" problems={[...(result?.problems ?? []), ...(isReading ? [] : context.lacking)]} />
      <MarkdownPreview markdown={markdown} />
    </section>
  );
}
