export const LEAVES = 64;
/** A full tree in level order, from slot 1: its splits, then its leaves. */
export const TREE_SLOTS = 128;
/** A split holds its feature in the low bits, and above them the value that the feature must pass to go right. */
export const FEATURE_BITS = 7;
const FEATURE_MASK = 127;
/** A leaf's value for a log-odds of one. */
export const LEAF_SCALE = 1000;
/** After this many trees, a block that is far from the cut-off stays on its side of it. */
const FEWEST_TREES = 7;
const SURE_SUM = 2400;
const SURE_SUM_DROP = 26;

/** The log-odds that boosted trees give a row of features. */
export function treeScore(forest: Int32Array, row: Int32Array): number {
  const end = forest.length;
  let sum = 0;
  for (let tree = 0, sure = SURE_SUM; tree < end; sure -= SURE_SUM_DROP) {
    let node = 1;
    do {
      const split = forest[tree + node] as number;
      node += (row[split & FEATURE_MASK] as number) > split >> FEATURE_BITS ? node + 1 : node;
    } while (node < LEAVES);
    sum += forest[tree + node] as number;
    tree += TREE_SLOTS;
    // The trees left would only have made it surer.
    if (tree >= FEWEST_TREES * TREE_SLOTS && (sum > sure || sum < -sure))
      return (sum * (1 + (0.5 * (end - tree)) / end)) / LEAF_SCALE;
  }
  return sum / LEAF_SCALE;
}
