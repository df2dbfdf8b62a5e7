import { englishMessages } from './english-messages.ts';

/** Gives a message with `$1`, `$2`… filled in, or an empty string if there is none. */
export type LookUp = (key: string, values?: string[]) => string;

let english: Record<string, string> | undefined;

/** The extension's build replaces this module with extension/platform/browser-messages.ts. */
export const lookUp: LookUp | undefined = (key, values = []) => {
  english ??= englishMessages();
  return (english[key] ?? '').replace(/\$(\d)/g, (_, place) => values[place - 1] ?? '');
};
