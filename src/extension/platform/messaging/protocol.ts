import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { type Problem, WinnowError } from '../../../page/problem.ts';
import { t } from '../i18n.ts';
import { toError, toProblem } from '../notice.ts';
import { pageUrl } from '../pages.ts';
import { standInAt } from '../stand-in.ts';

const envelopeSchema = v.object({
  to: v.picklist(['worker', 'tab', 'offscreen']),
  feature: v.string(),
  call: v.string(),
  input: v.optional(v.unknown()),
  /** The tab whose hidden stand-in it is for. */
  standsFor: v.optional(v.number()),
});

export type Envelope = v.InferOutput<typeof envelopeSchema>;

export type CallResult = { value: unknown } | { problem: Problem };

/** A feature declares its calls as an interface of functions of at most one argument, with JSON in and out. */
export type InputOf<Call> = Call extends (...inputs: infer Inputs) => unknown ? Inputs[0] : never;

export type OutputOf<Call> = Call extends (...inputs: never[]) => infer Output ? Output : never;

export type Client<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...inputs: infer Inputs) => infer Output
    ? (...inputs: Inputs) => Promise<Output>
    : never;
};

export interface Handler<Input, Output, Context> {
  input: v.GenericSchema<unknown, Input>;
  run(input: Input, context: Context): Output | Promise<Output>;
}

/** The schema of a call that takes no argument. */
export const noInput = v.undefined();

export function createClient<Calls>(
  to: Envelope['to'],
  feature: string,
  deliver: (envelope: Envelope) => Promise<unknown>,
): Client<Calls> {
  const send = async (call: string, input: unknown): Promise<unknown> => {
    const outcome = (await deliver({ to, feature, call, input })) as CallResult | undefined;
    if (!outcome) throw new WinnowError('no-answer', t('noAnswer'));
    if ('problem' in outcome) throw toError(outcome.problem);
    return outcome.value;
  };
  return new Proxy({} as Client<Calls>, {
    // Without a `then`, a client can be returned from an async function.
    get: (_, call: string) => (call === 'then' ? undefined : (input: unknown) => send(call, input)),
  });
}

function badMessage({ feature, call }: Envelope): WinnowError {
  return new WinnowError('bad-message', t('badMessage', `${feature}.${call}`));
}

export function findHandler<Found>(table: object | undefined, envelope: Envelope): Found {
  if (!table || !Object.hasOwn(table, envelope.call)) throw badMessage(envelope);
  return (table as Record<string, Found>)[envelope.call] as Found;
}

export function runHandler<Context>(
  handler: Handler<unknown, unknown, Context>,
  envelope: Envelope,
  context: Context,
): unknown {
  const input = v.safeParse(handler.input, envelope.input);
  if (!input.success) throw badMessage(envelope);
  return handler.run(input.output, context);
}

/** The welcome page runs the content scripts, so it counts as a web page. */
export function isExtensionPage({ url = '' }: browser.Runtime.MessageSender): boolean {
  return url.startsWith(browser.runtime.getURL('')) && !url.startsWith(pageUrl('welcome'));
}

/** Answers the envelopes addressed to `receiver`. Whatever `answer` throws, the caller's client throws. */
export function receive(
  receiver: Envelope['to'],
  answer: (envelope: Envelope, sender: browser.Runtime.MessageSender) => unknown,
): void {
  const listener = (
    message: unknown,
    sender: browser.Runtime.MessageSender,
    respond: (outcome: CallResult) => void,
  ) => {
    if (sender.id !== browser.runtime.id || !v.is(envelopeSchema, message) || message.to !== receiver) return;
    if (message.standsFor !== standInAt()?.tabId) return;
    new Promise((resolve) => resolve(answer(message, sender))).then(
      (value) => respond({ value }),
      (error) => respond({ problem: toProblem(error) }),
    );
    return true;
  };
  browser.runtime.onMessage.addListener(listener as browser.Runtime.OnMessageListenerCallback);
}
