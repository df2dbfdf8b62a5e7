import { bm25With } from '../../../filters/query/bm25.ts';
import { pause } from '../../../http/retry.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Judge } from '../../../page/verdict.ts';
import type { LoadStemmer } from '../../../text/language.ts';
import type { Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import { watchLocalModel } from '../models/local/calls.ts';
import { judgeOnDevice, TYPING_MS } from '../models/local/judge.ts';

interface Refinement {
  query: string;
  stop: AbortController;
  /** Whether the model has read the page for this query. */
  answered: boolean;
  failures: Problem[];
}

/** Gives word matches at once. If the model on this device is on, it then reads the page, and the view is built again. */
export class Refiner {
  readonly #host: Host;
  readonly #stemmers: LoadStemmer;
  readonly #known: Promise<void>;
  #on = false;
  #current: Refinement | undefined;

  constructor(host: Host, stemmers: LoadStemmer) {
    this.#stemmers = stemmers;
    this.#host = host;
    this.#known = watchLocalModel((on) => {
      this.#on = on;
      this.stop();
    }).catch(() => undefined);
  }

  stop(): void {
    this.#current?.stop.abort();
    this.#current = undefined;
  }

  readonly judge: Judge<'bm25'> = async (...question) => {
    await this.#known;
    if (!this.#on) return bm25With(this.#stemmers)(...question);
    const query = question[0].query?.trim() ?? '';
    const { answered, failures } = this.#current?.query === query ? this.#current : this.#begin(query, question);
    const { verdicts, problems = [] } = await (answered ? judgeOnDevice : bm25With)(this.#stemmers)(...question);
    return { verdicts, problems: [...failures, ...problems] };
  };

  #begin(query: string, question: Parameters<Judge<'bm25'>>): Refinement {
    this.stop();
    const refinement: Refinement = { query, stop: new AbortController(), answered: false, failures: [] };
    this.#current = refinement;
    // Cancelled, it leaves the word matches as they are.
    this.#refine(refinement, question).catch(() => undefined);
    return refinement;
  }

  async #refine(refinement: Refinement, [filter, blocks, { page }]: Parameters<Judge<'bm25'>>): Promise<void> {
    const { session, withProgress } = this.#host;
    await pause(TYPING_MS, refinement.stop.signal);
    const { problems = [] } = await withProgress(
      () => t('localSearching', 0),
      async (progress) => {
        const report = (done: number, total: number): void =>
          progress.report(() => t('localSearching', Math.floor((100 * done) / total)));
        const signal = AbortSignal.any([progress.signal, refinement.stop.signal]);
        return judgeOnDevice(this.#stemmers, report)(filter, blocks, { page, signal });
      },
    );
    refinement.failures = problems.filter(({ failure }) => failure);
    refinement.answered = refinement.failures.length === 0;
    if (this.#current === refinement && session.hasQuery) await session.update({});
  }
}
