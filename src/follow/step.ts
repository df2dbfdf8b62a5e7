import { TRACKING } from '../page/address.ts';

/** How two addresses differ, when it is only in one number. An address with no number is the first page. */
export interface Step {
  /** What stands before the number, such as `page` or `start`. */
  name: string;
  from: number | undefined;
  to: number | undefined;
  /** Whether the two have the same parameters besides. */
  isExact: boolean;
}

const SESSION = /^(?:sid|s|phpsessid|jsessionid|sessionid)=[\w-]{16,}$/i;
const MAX_NAME_WORDS = 2;

const isNumber = (token: string | undefined): boolean => /^\d{1,7}$/.test(token ?? '');

function tokensOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/(?:\/(?:index|default))?\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm)$/, '');
  return plain.match(/\d+|(?:[a-z]|%[\da-f]{2})+/g) ?? [];
}

function stepInText(here: string[], there: string[]): Omit<Step, 'isExact'> | undefined {
  let start = 0;
  while (start < here.length && here[start] === there[start]) start++;
  let end = 0;
  while (end < Math.min(here.length, there.length) - start && here.at(-1 - end) === there.at(-1 - end)) end++;
  const from = here.slice(start, here.length - end);
  const to = there.slice(start, there.length - end);
  if (from.length === 1 && to.length === 1 && isNumber(from[0]) && isNumber(to[0]))
    return { name: here[start - 1] ?? '', from: Number(from[0]), to: Number(to[0]) };
  const added = from.length === 0 ? to : to.length === 0 ? from : [];
  const words = added.slice(0, -1);
  if (!isNumber(added.at(-1)) || words.length > MAX_NAME_WORDS || words.some(isNumber)) return undefined;
  const number = Number(added.at(-1));
  return { name: words.join('-'), from: added === from ? number : undefined, to: added === to ? number : undefined };
}

function parametersOf({ searchParams }: URL): Map<string, string> {
  return new Map(
    [...searchParams].filter(([name, value]) => !TRACKING.test(name) && !SESSION.test(`${name}=${value}`)),
  );
}

/** The ways in which `there` could be another page of `here`. */
export function stepsBetween(here: URL, there: URL): Step[] {
  const [ours, theirs] = [parametersOf(here), parametersOf(there)];
  const differing = [...new Set([...ours.keys(), ...theirs.keys()])].filter((key) => ours.get(key) !== theirs.get(key));
  const changed = differing.filter((key) => ours.has(key) && theirs.has(key));
  const [ourPath, theirPath] = [tokensOf(here.pathname), tokensOf(there.pathname)];
  if (ourPath.join() !== theirPath.join()) {
    const step = changed.length === 0 && stepInText(ourPath, theirPath);
    return step ? [{ ...step, isExact: differing.length === 0 }] : [];
  }
  return (changed.length > 1 ? [] : changed.length === 1 ? changed : differing).flatMap((key) => {
    const step = stepInText(tokensOf(ours.get(key) ?? ''), tokensOf(theirs.get(key) ?? ''));
    return step ? { ...step, name: key.toLowerCase(), isExact: differing.length === 1 } : [];
  });
}
