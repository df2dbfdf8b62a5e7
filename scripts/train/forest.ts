import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Forest, LEAF_SCALE, LEAF_ZERO, LEAVES } from '../../src/filters/auto/trees.ts';
import { asciiByte } from './weights.ts';

interface XgboostTree {
  left_children: number[];
  right_children: number[];
  split_indices: number[];
  /** A leaf's value stands here too. */
  split_conditions: number[];
}

export const SETTINGS = {
  objective: 'reg:logistic',
  base_score: 0.5,
  tree_method: 'hist',
  num_round: 220,
  eta: 0.075,
  max_depth: Math.log2(LEAVES),
  min_child_weight: 25,
  lambda: 800,
  colsample_bytree: 0.8,
  colsample_bynode: 0.25,
  subsample: 0.6,
  max_bin: 128,
  nthread: 1,
  seed: 1,
};

const numbers = (list: string): number[] => list.trim().split(/\s+/).map(Number);
/** What a split may compare with: at most 128 values, close where counts and shares in thousandths need them to be. */
const THRESHOLDS = numbers(`
  -9999 -5000 -2000 -1000 -700 -500 -400 -320 -260 -210 -170 -140 -115 -95 -80 -65 -52 -42 -33 -26 -20 -15 -11 -8 -6
  -5 -4 -3 -2 -1 0 1 2 3 4 5 6 7 8 9 10 12 14 16 18 20 23 26 29 32
  36 40 45 50 56 63 70 80 90 100 112 125 140 155 170 190 210 230 255 280 305 330 360 390 420
  450 480 510 540 570 600 630 660 690 720 750 780 810 835 860 880 900 920 940 955 970 980 990 995 998
  999 1100 1250 1400 1600 1850 2100 2450 2850 3300 3900 4600 5500 6500 8000 10000 12500 16000 20000 25000 32000 42000 60000 100000
`);
const UNUSED_SPLIT = 0x2020;

/** How many thresholds a value passes, which is all that the trees can know of it. */
export function rankOf(value: number): number {
  let [low, high] = [0, THRESHOLDS.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value > (THRESHOLDS[middle] as number)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Lays each tree out in full, repeating an early leaf on both sides of the splits below it. */
function pack(trees: XgboostTree[]): Forest {
  const splits = new Uint16Array(trees.length * LEAVES).fill(UNUSED_SPLIT);
  const leaves = new Uint8Array(splits.length);
  const place = (tree: XgboostTree, offset: number, node: number, slot: number): void => {
    const value = tree.split_conditions[node] as number;
    if (slot >= LEAVES) {
      leaves[offset + slot - LEAVES] = asciiByte(value * LEAF_SCALE + LEAF_ZERO);
      return;
    }
    const isLeaf = tree.left_children[node] === -1;
    if (!isLeaf) splits[offset + slot] = ((Math.ceil(value) - 1) << 8) | (tree.split_indices[node] as number);
    place(tree, offset, isLeaf ? node : (tree.left_children[node] as number), 2 * slot);
    place(tree, offset, isLeaf ? node : (tree.right_children[node] as number), 2 * slot + 1);
  };
  for (const [index, tree] of trees.entries()) place(tree, index * LEAVES, 0, 1);
  return { splits, leaves, thresholds: THRESHOLDS };
}

/** `rows` are CSV: the target, the weight, then the ranks of the features. */
export async function trainForest(rows: Buffer): Promise<Forest> {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-train-'));
  try {
    writeFileSync(join(folder, 'rows.csv'), rows);
    const settings = {
      ...SETTINGS,
      data: '"rows.csv?format=csv&label_column=0&weight_column=1"',
      model_out: 'model.json',
    };
    writeFileSync(
      join(folder, 'train.conf'),
      Object.entries(settings)
        .map(([name, value]) => `${name} = ${value}\n`)
        .join(''),
    );
    await promisify(execFile)('xgboost', ['train.conf'], { cwd: folder }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new Error('Training needs the xgboost command: apt-get install xgboost') : error;
    });
    const trees: XgboostTree[] = JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8')).learner.gradient_booster
      .model.trees;
    return pack(trees);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
