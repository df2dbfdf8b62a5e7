/** One question: a row of numbers for each passage, and which passages answer it. */
export interface Choice {
  rows: number[][];
  right: boolean[];
}

const STEPS = 250;
/** Larger steps overshoot, as many of the model's states move together. */
const STEP_SIZE = 0.015;
const MOMENTUM = 0.9;
/** Most of the loss asks for any right passage to come first. This share asks for all of them. */
const EVERY_ANSWER = 0.3;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Only differences within a page matter. */
function centred({ rows, right }: Choice): Choice {
  const means = (rows[0] ?? []).map((_, column) => sum(rows.map((row) => row[column] as number)) / rows.length);
  return { right, rows: rows.map((row) => row.map((value, column) => value - (means[column] as number))) };
}

function addGradient({ rows, right }: Choice, weights: number[], gradient: number[]): void {
  const odds = rows.map((row) =>
    Math.exp(row.reduce((total, value, at) => total + value * (weights[at] as number), 0)),
  );
  const ofRight = odds.filter((_, at) => right[at]);
  const [total, rightTotal] = [sum(odds), sum(ofRight)];
  for (const [at, row] of rows.entries()) {
    const own = odds[at] as number;
    const wanted = right[at] ? ((1 - EVERY_ANSWER) * own) / rightTotal + EVERY_ANSWER / ofRight.length : 0;
    const error = own / total - wanted;
    for (let column = 0; column < row.length; column++) {
      gradient[column] = (gradient[column] as number) + error * (row[column] as number);
    }
  }
}

/** The weights of a softmax over each question's passages. A penalty is on the square of a standardised weight. */
export function fitSoftmax(questions: Choice[], penaltyOf: (column: number) => number): number[] {
  const choices = questions.map(centred);
  const rows = choices.flatMap((choice) => choice.rows);
  const variances = (rows[0] ?? []).map((_, at) => sum(rows.map((row) => (row[at] as number) ** 2)) / rows.length);
  let weights = variances.map(() => 0);
  let speeds = weights;
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => penaltyOf(at) * (variances[at] as number) * weight);
    for (const choice of choices) addGradient(choice, weights, gradient);
    speeds = gradient.map(
      (slope, at) => MOMENTUM * (speeds[at] as number) - (STEP_SIZE * slope) / (choices.length * (variances[at] || 1)),
    );
    weights = weights.map((weight, at) => weight + (speeds[at] as number));
  }
  return weights.map((weight) => Number(weight.toPrecision(3)));
}
