import { countJudged, shuffleRepeats } from '../../../../shared/batches.ts';
import type { AucSpread, Contrast, HypothesisResult } from '../../../../shared/results/hypothesis.ts';
import type { Interval } from '../../../../shared/results/scores.ts';
import { FEWEST_SCORED, HEADLINE, SHUFFLES, TENTHS } from '../../../../shared/settings.ts';
import { countBelow, times } from '../../arrays.ts';
import { countMembers, renumber } from '../../network/joining-order.ts';
import { countPeople } from '../../network/network.ts';
import { sharedArray } from '../../parallel/shared-memory.ts';
import { streamFor } from '../../random.ts';
import { controlOf, exceeds, judge, type Shuffles } from '../../statistics/judge.ts';
import { defined, intervalOf, meanOf, sdOf } from '../../statistics/mean.ts';
import { drawDonors } from '../../study.ts';
import type { Context } from '../context.ts';
import { scoreAllVisible } from './all-visible.ts';
import { kendallTable } from './kendall-table.ts';
import { type AucTask, measureAucs, type TwoSides } from './measure-aucs.ts';

const SHARING = [...TENTHS, 1];
/** All that the headline and the two contrasts read of a shuffle's grid. */
const CONTROL_GRID = { sizes: [0.1, HEADLINE.size, 0.9], sharing: [0.1, HEADLINE.sharing, 1] };

/** One level's samples. */
interface Cell {
  aucs: number[];
  coverage: number | null;
}
type GridCell = Cell & { size: number; sharing: number };

/** The shadow profile hypothesis (2017). */
export async function runHypothesis(context: Context): Promise<void> {
  const { settings, units, cost, advance } = context;
  const study = context.study();
  const { seed, samples, control, smallestGroup } = settings;
  const { labelled, classes } = study;
  const { positive } = context.choices;
  const isPositive = classes.summary.classes.map(({ name }) => +positive.includes(name));
  const graph = renumber(study.graph, labelled);
  const withProfilesOf = (people: Int32Array): TwoSides => {
    const sides = sharedArray(Uint8Array, people.length);
    for (let at = 0; at < people.length; at++) sides[at] = isPositive[study.profiles.groups[people[at]]];
    return { graph, sides };
  };
  const real = withProfilesOf(labelled);
  const shuffled = (shuffle: number): TwoSides => withProfilesOf(drawDonors(study, seed, shuffle));
  const membersAt = (size: number): number => countBelow(labelled, countMembers(countPeople(study.graph), size));

  async function scoreGrid(
    twoSides: TwoSides,
    name: string,
    count: number,
    { sizes, sharing }: typeof CONTROL_GRID,
  ): Promise<GridCell[]> {
    const splits = sizes.map((size) => ({ members: membersAt(size), scoresHidden: false }));
    const cells = await measure({ ...twoSides, splits, levels: sharing }, name, count, context);
    return cells.map((cell, at) => {
      const size = sizes[Math.floor(at / sharing.length)];
      const isShown = labelled.length - membersAt(size) >= smallestGroup;
      return { size, sharing: sharing[at % sharing.length], ...(isShown ? cell : { aucs: [], coverage: null }) };
    });
  }

  advance('Hypothesis: everything visible', 0);
  const allVisible = await units.get('hypothesis/visible', () =>
    scoreAllVisible(real, shuffled(0), smallestGroup, streamFor(seed, 'folds')),
  );
  const hidden = await units.get('hypothesis/disclosure', () => {
    const splits = [{ members: labelled.length, scoresHidden: true }];
    return measure({ ...real, splits, levels: TENTHS }, 'disclosure', samples, context);
  });
  /** The non-members at a size, or 0 if an AUC would rest on a handful of people on one side. */
  const judgedAt = (size: number): number => {
    const sides = real.sides.subarray(membersAt(size));
    const positives = sides.reduce((total, side) => total + side, 0);
    return Math.min(positives, sides.length - positives) < smallestGroup ? 0 : sides.length;
  };
  const [scored, canContrast] = [judgedAt(HEADLINE.size), judgedAt(0.9) > 0];
  let grid: GridCell[] = [];
  let kendall: HypothesisResult['kendall'] = null;
  const shuffles: GridStatistics[] = [];

  const result = (): { hypothesis: HypothesisResult } => {
    const statistics = statisticsOf(grid);
    const shufflesOf = (name: keyof GridStatistics, sign = 1): Shuffles => {
      if (!control) return 'control-off';
      return shuffles.length < SHUFFLES ? 'pending' : shuffles.map((one) => one[name] && sign * one[name]);
    };
    // Friends who reveal the opposite leak too, and such a leak grows as AUC falls. The data picks the side, so both count.
    const sign = (statistics.headline ?? 0) < 0 ? -1 : 1;
    const contrast = (name: keyof GridStatistics): Contrast => {
      const [statistic, turned] = [statistics[name], controlOf(shufflesOf(name, sign), 2)];
      return {
        statistic,
        control: turned && { mean: sign * turned.mean || 0, bound: sign * turned.bound || 0 },
        holds: !canContrast || statistic === null || turned === null ? null : exceeds(sign * statistic, turned),
      };
    };
    const atHeadline = cellAt(grid, HEADLINE.size, HEADLINE.sharing);
    const judgement = judge({
      statistic: statistics.headline && Math.abs(statistics.headline),
      interval: distanceFromChance(intervalOf(atHeadline?.aucs ?? [])),
      hasEnough: scored * (atHeadline?.coverage ?? 0) >= FEWEST_SCORED,
      shuffles: shufflesOf('headline'),
      candidates: countJudged(settings),
      eitherWay: true,
    });
    // Over all samples, a level describes everyone who was hidden in any.
    const describesEnough = (level: number): boolean => labelled.length * (1 - level ** samples) >= smallestGroup;
    const hypothesis: HypothesisResult = {
      ...judgement,
      ...allVisible,
      headline: { size: HEADLINE.size, sharing: HEADLINE.sharing },
      positive,
      disclosure: TENTHS.map((disclosure, at) => ({
        disclosure,
        ...spreadOf(describesEnough(disclosure) ? hidden[at] : { aucs: [], coverage: null }),
      })),
      grid: grid.map((cell) => ({ size: cell.size, sharing: cell.sharing, ...spreadOf(cell) })),
      kendall,
      supported: contrast('growth'),
      multiplies: contrast('interaction'),
    };
    return { hypothesis };
  };

  context.show(result);
  advance('Hypothesis: size and sharing', 0.15 * cost);
  grid = await units.get('hypothesis/grid', () =>
    scoreGrid(real, 'grid', samples, { sizes: TENTHS, sharing: SHARING }),
  );
  advance('Hypothesis: bootstraps and permutations', 0.35 * cost);
  kendall = await units.get('hypothesis/kendall', () =>
    kendallTable(
      grid.map(({ aucs }) => aucs),
      context,
    ),
  );
  for (let shuffle = 0; control && shuffle < SHUFFLES; shuffle++) {
    advance('Hypothesis: shuffled control', (shuffle === 0 ? 0.3 : 0.2 / SHUFFLES) * cost);
    const count = shuffleRepeats(labelled.length, samples);
    const run = async (): Promise<GridStatistics> =>
      statisticsOf(await scoreGrid(shuffled(shuffle), `shuffle ${shuffle}`, count, CONTROL_GRID));
    shuffles.push(await units.get(`hypothesis/shuffle/${shuffle}`, run));
  }
}

/** By split, then level. */
async function measure(
  task: Omit<AucTask, 'samples' | 'aucs' | 'coverages'>,
  name: string,
  count: number,
  { settings, pool, workspace }: Context,
): Promise<Cell[]> {
  const cells = task.splits.length * task.levels.length;
  const samples = times(count, (sample) => streamFor(settings.seed, 'hypothesis', name, sample));
  const [aucs, coverages] = ['aucs', 'coverages'].map((kind) => workspace.array(kind, Float64Array, cells * count));
  await pool.run(measureAucs, { ...task, samples, aucs, coverages });
  const of = (all: Float64Array, cell: number): number[] =>
    defined([...all.subarray(cell * count, (cell + 1) * count)]);
  return times(cells, (cell) => ({ aucs: of(aucs, cell), coverage: meanOf(of(coverages, cell)) }));
}

const spreadOf = ({ aucs, coverage }: Cell): AucSpread => ({ auc: meanOf(aucs), sd: sdOf(aucs), coverage });

const cellAt = (grid: GridCell[], size: number, sharing: number): Cell | undefined =>
  grid.find((cell) => cell.size === size && cell.sharing === sharing);

type GridStatistics = Record<'headline' | 'growth' | 'interaction', number | null>;

function statisticsOf(grid: GridCell[]): GridStatistics {
  const at = (size: number, sharing: number): number => meanOf(cellAt(grid, size, sharing)?.aucs ?? []) ?? NaN;
  const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);
  return {
    headline: orNull(2 * at(HEADLINE.size, HEADLINE.sharing) - 1),
    growth: orNull(at(0.9, 1) - at(0.1, 0.1)),
    interaction: orNull(at(0.9, 1) - at(0.9, 0.1) - at(0.1, 1) + at(0.1, 0.1)),
  };
}

/** An interval of AUC as one of 2·|AUC - 0.5|. */
function distanceFromChance(interval: Interval | null): Interval | null {
  if (interval === null) return null;
  const [low, high] = interval.map((auc) => 2 * auc - 1);
  return [Math.max(0, low, -high), Math.min(1, Math.max(-low, high))];
}
