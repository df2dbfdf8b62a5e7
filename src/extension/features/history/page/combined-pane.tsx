import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Searching } from '../../../../filters/query/across-pages.ts';
import { estimateTokens } from '../../../../text/tokens.ts';
import { plural, t } from '../../../platform/i18n.ts';
import { coreWorker } from '../../../platform/messaging/core.ts';
import { type Notice, resultNotice } from '../../../platform/notice.ts';
import { Button } from '../../../ui/button.tsx';
import { NoticeBox, Problems } from '../../../ui/feedback.tsx';
import { Switch } from '../../../ui/fields.tsx';
import { icons } from '../../../ui/icons.ts';
import { BudgetField } from '../../../ui/output-fields.tsx';
import { roundTokens } from '../../../ui/size.ts';
import { useRefined } from '../../models/local/refined.tsx';
import { MarkdownPreview } from '../../tabs/markdown-preview.tsx';
import { useLatest } from '../../tabs/use-latest.ts';
import type { Combined } from '../combine.ts';
import { readClippings } from '../store/database.ts';
import type { Actions } from './actions.ts';

interface CombinedPaneProps {
  ids: string[];
  /** The words of the search. */
  words: string;
  revision: number;
  actions: Actions;
}

function describe({ included, markdown }: Combined): string {
  return t('sizeAmount', plural('historyClips', included), plural('tokens', roundTokens(estimateTokens(markdown))));
}

async function copy(document: Combined): Promise<Notice> {
  await coreWorker.writeClipboard({ text: document.markdown });
  return resultNotice('copy', { tone: 'success', message: t('tabsCopied', describe(document)) }, document.problems);
}

/** The ticked clips as one document. */
export function CombinedPane({ ids, words, revision, actions }: CombinedPaneProps): ComponentChildren {
  const [maxTokens, setMaxTokens] = useState<number | null>(null);
  const [onlyMatches, setOnlyMatches] = useState(false);
  const query = onlyMatches ? words : '';
  const combining = useMemo(
    async () => (await import('../combine.ts')).combiner(await readClippings(ids)),
    [ids, revision],
  );
  const combine = async (how?: Searching): Promise<Combined> => (await combining)(query, maxTokens ?? undefined, how);
  const { value: byWords, failure, fresh } = useLatest(() => combine(), [combining, query, maxTokens]);
  const refined = useRefined(query, combine, [combining, maxTokens]);
  const value = refined.value ?? byWords;
  return (
    <section class="card stack document" aria-label={t('historyOneDocument')}>
      <div>
        <h2>{t('historyOneDocument')}</h2>
        <p class="hint size" role="status">
          {value && describe(value)}
        </p>
      </div>
      <div class="row budget">
        <BudgetField value={maxTokens} onChange={setMaxTokens} />
        <Button
          kind="primary"
          name="copy-document"
          icon={icons.copy}
          disabled={!fresh || !value?.markdown}
          onClick={() => value && actions.run(() => copy(value))}
        >
          {t('copy')}
        </Button>
        <Button kind="danger" name="delete-ticked" icon={icons.trash} onClick={() => actions.remove(ids)}>
          {plural('historyDelete', ids.length)}
        </Button>
      </div>
      {words && (
        <Switch label={t('historyOnlyMatches')} name="only-matches" value={onlyMatches} onChange={setOnlyMatches} />
      )}
      {refined.status}
      <NoticeBox notice={failure} />
      <Problems problems={value?.problems ?? []} />
      <MarkdownPreview markdown={value?.markdown ?? ''} />
    </section>
  );
}
