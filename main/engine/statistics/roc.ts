import type { RocCurve } from '../../../shared/results/hypothesis.ts';

/** How many negatives and positives have each distinct score, from the lowest score up. */
export interface ScoreCounts {
  negatives: number[];
  positives: number[];
}

/** The chance that a positive scores above a negative, a tie counting a half. NaN unless both occur. */
export function auc({ negatives, positives }: ScoreCounts): number {
  let negativesBelow = 0;
  let allPositives = 0;
  let wins = 0;
  for (let at = 0; at < negatives.length; at++) {
    wins += positives[at] * (negativesBelow + negatives[at] / 2);
    negativesBelow += negatives[at];
    allPositives += positives[at];
  }
  return wins / (negativesBelow * allPositives);
}

export function countScores(scores: Float32Array, isPositive: (at: number) => boolean): ScoreCounts {
  // The negatives fill it from the front and the positives from the back. Infinity ends each side.
  const sorted = new Float32Array(scores.length + 2).fill(Infinity);
  let [front, back] = [0, scores.length];
  for (let at = 0; at < scores.length; at++) sorted[isPositive(at) ? back-- : front++] = scores[at];
  const [negatives, positives] = [sorted.subarray(0, front + 1).sort(), sorted.subarray(front + 1).sort()];

  const counts: ScoreCounts = { negatives: [], positives: [] };
  for (let negative = 0, positive = 0; negative + positive < scores.length;) {
    const score = Math.min(negatives[negative], positives[positive]);
    if (!Number.isFinite(score)) throw new Error('A score is not a finite number.');
    const negativesBelow = negative;
    const positivesBelow = positive;
    while (negatives[negative] === score) negative++;
    while (positives[positive] === score) positive++;
    counts.negatives.push(negative - negativesBelow);
    counts.positives.push(positive - positivesBelow);
  }
  return counts;
}

/** How many of the `count` people with the highest scores are positive. A tie at the cut is shared out evenly. */
export function positivesAmongHighest({ negatives, positives }: ScoreCounts, count: number): number {
  let hits = 0;
  for (let at = negatives.length - 1, left = count; at >= 0 && left > 0; at--) {
    const tied = negatives[at] + positives[at];
    hits += positives[at] * Math.min(1, left / tied);
    left -= tied;
  }
  return hits;
}

const ROC_STEPS = 100;

/** The curve through every threshold, read at even false-positive rates. Needs both negatives and positives. */
export function rocCurve({ negatives, positives }: ScoreCounts): RocCurve {
  const [allNegatives, allPositives] = [negatives, positives].map((counts) => counts.reduce((a, b) => a + b, 0));
  const curve: RocCurve = [];
  let next = negatives.length - 1;
  let falsePositives = 0;
  let truePositives = 0;
  for (let step = 0; step <= ROC_STEPS; step++) {
    const allowed = (step * allNegatives) / ROC_STEPS;
    for (; next >= 0 && falsePositives + negatives[next] <= allowed; next--) {
      falsePositives += negatives[next];
      truePositives += positives[next];
    }
    const amongTied = next < 0 ? 0 : (positives[next] * (allowed - falsePositives)) / negatives[next];
    curve.push((truePositives + amongTied) / allPositives);
  }
  return curve;
}
