import type { Run } from './sheet.ts';

// Loops, since spreading a long list into `Math.min` overflows the stack.
export function least<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let result = Infinity;
  for (const item of items) result = Math.min(result, measure(item));
  return result;
}

export function most<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return -least(items, (item) => -measure(item));
}

export function sum<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let result = 0;
  for (const item of items) result += measure(item);
  return result;
}

export function share<Item>(items: readonly Item[], holds: (item: Item) => unknown): number {
  return sum(items, (item) => (holds(item) ? 1 : 0)) / (items.length || 1);
}

export const charsOf = (runs: readonly Run[]): number => sum(runs, ({ text }) => text.length);

/** The key with the greatest total weight. */
export function commonest<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
  weigh: (item: Item) => number = () => 1,
): Key | undefined {
  const weights = new Map<Key, number>();
  let [best, bestWeight]: [Key | undefined, number] = [undefined, -1];
  for (const item of items) {
    const key = keyOf(item);
    const weight = (weights.get(key) ?? 0) + weigh(item);
    weights.set(key, weight);
    if (weight > bestWeight) [best, bestWeight] = [key, weight];
  }
  return best;
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Cuts a list wherever `parts` holds for two neighbours. */
export function splitWhere<Item>(items: readonly Item[], parts: (before: Item, after: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  items.forEach((item, at) => {
    if (at === 0 || parts(items[at - 1] as Item, item)) groups.push([item]);
    else groups.at(-1)?.push(item);
  });
  return groups;
}
