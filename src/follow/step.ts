import { HASH_ROUTE, TRACKING } from '../page/address.ts';

/** How two addresses differ, when it is only in one number. One of them may have no number there. */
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

/** Words and numbers. Which marks part them, and the file's ending, differ between the pages of one piece. */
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
    return {
      name: nameOf(here.slice(Math.max(0, start - MAX_NAME_WORDS), start)),
      from: Number(from[0]),
      to: Number(to[0]),
    };
  const added = from.length === 0 ? to : to.length === 0 ? from : [];
  const words = added.slice(0, -1);
  if (!isNumber(added.at(-1)) || words.length > MAX_NAME_WORDS || words.some(isNumber)) return undefined;
  const number = Number(added.at(-1));
  const name = nameOf([...here.slice(0, start), ...words]);
  return { name, from: added === from ? number : undefined, to: added === to ? number : undefined };
}

/** The word before the number, but `comment-page` whole. */
function nameOf(words: string[]): string {
  return words.slice(words.at(-2) === 'comment' ? -2 : -1).join('-');
}

/** A server that cannot rewrite addresses has the path in the query, as in `index.php?/topic/7/`. An app has it after `#`. */
function pathOf({ pathname, search, hash }: URL): string {
  return pathname + (/^\?[^=&]*\/[^=&]*/.exec(search)?.[0] ?? '') + (HASH_ROUTE.test(hash) ? hash : '');
}

function parametersOf({ search, searchParams }: URL): Map<string, string> {
  const all = search ? [...searchParams].filter(([name]) => !name.includes('/')) : [];
  return new Map(all.filter(([name, value]) => !TRACKING.test(name) && !SESSION.test(`${name}=${value}`)));
}

/** Gives the ways in which an address could be another page of `here`. */
export function stepsFrom(here: URL): (there: URL) => Step[] {
  const [ourPath, ours] = [tokensOf(pathOf(here)), parametersOf(here)];
  return (there) => {
    const theirPath = tokensOf(pathOf(there));
    const inPath = stepInText(ourPath, theirPath);
    if (!inPath && ourPath.join() !== theirPath.join()) return [];
    const theirs = parametersOf(there);
    const names = [...new Set([...ours.keys(), ...theirs.keys()])];
    const differing = names.filter((name) => ours.get(name) !== theirs.get(name));
    const changed = differing.filter((name) => ours.has(name) && theirs.has(name));
    if (changed.length > (inPath ? 0 : 1)) return [];
    if (inPath) return [{ ...inPath, isExact: differing.length === 0 }];
    return (changed.length > 0 ? changed : differing).flatMap((name) => {
      const step = stepInText(tokensOf(ours.get(name) ?? ''), tokensOf(theirs.get(name) ?? ''));
      return step ? { ...step, name: name.toLowerCase(), isExact: differing.length === 1 } : [];
    });
  };
}
