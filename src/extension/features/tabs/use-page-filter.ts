import { useMemo, useState } from 'preact/hooks';
import { parsePageFilter } from '../../../filters/pages/field.ts';
import { FilterSyntaxError, tokenize } from '../../../filters/pages/field-tokens.ts';
import { judgePage, type PageFilter } from '../../../filters/pages/page-filter.ts';
import type { Embed, Rate } from '../../../page/model.ts';
import type { Notice } from '../../platform/notice.ts';
import { useLocalModel } from '../models/local/hooks.ts';
import { rateRemembered } from '../models/local/judge.ts';
import { storedEmbed } from '../models/stored.ts';
import type { Row } from './row-source.ts';
import { useLatest } from './use-latest.ts';

export interface PageFilterState {
  text: string;
  setText(text: string): void;
  fault: FilterSyntaxError | undefined;
  /** Where the tabs' text would go, while the field waits for leave to send it. */
  awaitsConsentFor: string | undefined;
  consent(): void;
  busy: boolean;
  failure: Notice | undefined;
  /** Why each dropped tab was dropped, by tab id. */
  reasons: ReadonlyMap<number, string>;
  /** Whether `reasons` answers the field as it now stands. */
  settled: boolean;
}

const NO_REASONS: ReadonlyMap<number, string> = new Map();

function parse(
  text: string,
  embed: Embed | undefined,
  rate: Rate | undefined,
): { filter?: PageFilter; sends?: boolean; fault?: FilterSyntaxError } {
  try {
    const filter = parsePageFilter(text, { embed, rate });
    const asks = tokenize(text).some((token) => token.kind === 'field' && token.text === 'meaning');
    return { filter, sends: asks && embed !== undefined };
  } catch (error) {
    if (error instanceof FilterSyntaxError) return { fault: error };
    throw error;
  }
}

/** The filter field follows typing, except that text goes to a model only when asked, for these very tabs. */
export function usePageFilter(rows: Row[]): PageFilterState {
  const [text, setText] = useState('');
  const [consented, setConsented] = useState<{ text: string; rows: Row[] }>();
  // Asked afresh as the user types, since they may set a model up while this page is open.
  const model = useLatest(storedEmbed, [/meaning/i.test(text)]).value;
  const rate = useLocalModel() ? rateRemembered : undefined;
  const { filter, sends, fault } = useMemo(() => parse(text, model?.embed, rate), [text, model, rate]);
  const waits = sends && !(consented?.text === text && consented.rows === rows);
  const runs = filter && !waits && text.trim() !== '';
  const { value, failure, fresh } = useLatest(
    async (signal) => {
      const reasons = new Map<number, string>();
      for (const { tab, content } of rows) {
        signal.throwIfAborted();
        if (!runs || !content) continue;
        const { keep, reason } = await judgePage(content.summary, filter, signal);
        if (!keep) reasons.set(tab.id, reason);
      }
      return reasons;
    },
    [filter, runs, rows, consented],
  );
  return {
    text,
    setText,
    fault,
    awaitsConsentFor: waits || (sends && fresh && failure) ? model?.host : undefined,
    consent: () => setConsented({ text, rows }),
    busy: Boolean(sends && runs && !fresh),
    failure: fresh ? failure : undefined,
    reasons: runs && value ? value : NO_REASONS,
    settled: text.trim() === '' || Boolean(runs && fresh && !failure),
  };
}
