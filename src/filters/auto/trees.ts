export const LEAVES = 64;
/** A split names its feature in an ASCII byte. */
export const MAX_FEATURES = 128;
/** A leaf's value for a log-odds of one, and for none. */
export const LEAF_SCALE = 160;
export const LEAF_ZERO = 80;
/** A sum past these leaves a block far from any cut-off. Invariants tell low chances apart, so those must be surer. */
const SURE_OF_CONTENT = 352;
const SURE_OF_CLUTTER = -528;

/** Full trees, each in `LEAVES` slots of both arrays. */
export interface Forest {
  /** In level order, from slot 1. The low byte is a feature, and the high byte the threshold that it must pass to go right. */
  splits: Uint16Array;
  leaves: Uint8Array;
  thresholds: number[];
}

/** The log-odds that boosted trees give a row of features. */
export function treeScore({ splits, leaves, thresholds }: Forest, row: Int32Array): number {
  const end = leaves.length;
  let sum = 0;
  for (let tree = 0; tree < end; ) {
    let node = 1;
    do {
      const split = splits[tree + node] as number;
      node += (row[split & 255] as number) > (thresholds[split >> 8] as number) ? node + 1 : node;
    } while (node < LEAVES);
    sum += (leaves[tree + node - LEAVES] as number) - LEAF_ZERO;
    tree += LEAVES;
    // The trees left would only have made it surer.
    if (sum > SURE_OF_CONTENT || sum < SURE_OF_CLUTTER) return (sum * (1 + (0.5 * (end - tree)) / end)) / LEAF_SCALE;
  }
  return sum / LEAF_SCALE;
}
