import { autoJudge } from './judge.ts';
import stored from './model.json' with { type: 'json' };
import { loadModel } from './model.ts';

// The trainer imports the judge alone, since it must run while this model is out of date.
export const judgeAuto = autoJudge(loadModel(stored));
