import { headlineOf } from '../../../../shared/batches.ts';
import type { Scores } from '../../../../shared/results/scores.ts';
import type { FullPoint, FullResult, FullSeries } from '../../../../shared/results/shadow-profiles.ts';
import type { Method } from '../../../../shared/settings.ts';
import { ratio } from '../../statistics/mean.ts';
import type { Context } from '../context.ts';
import { amongReached } from './confusion.ts';
import { judgeGrid, runGrid, type Scorer, seriesOfMethods, trialsAt } from './grid.ts';
import { leakFactorsOf, scoreTrials, scoringOf } from './scoring.ts';
import { readExposure, type Trial } from './trials.ts';

/** Full shadow profiles (2014, section 6). */
export async function runFull(context: Context): Promise<void> {
  const { settings } = context;
  const scoring = scoringOf(context.study(), settings);
  const { classNames } = scoring;

  function withCoverage<Kind extends Scores>(
    all: Kind,
    trials: Trial[],
  ): Kind & Pick<FullPoint, 'coverage' | 'reached'> {
    const reachedTrials = trials.map((trial) => trial && amongReached(trial, classNames.length));
    const reached = scoreTrials(reachedTrials, scoring);
    const someoneWasReached = reachedTrials.some((trial) => trial?.counts.some((count) => count > 0));
    const isWithheld = someoneWasReached && reached.scored === 0;
    return { ...all, coverage: isWithheld ? null : ratio(reached.scored, all.scored), reached };
  }

  function seriesOf<Kind extends Scores>(method: Method, score: Scorer<Kind>): FullSeries<Kind> {
    const points = settings.levels.flatMap((size) =>
      settings.sharing.flatMap((sharing) => {
        const trials = trialsAt('full', method, context, { level: size, sharing });
        return trials.length > 0 ? [{ size, sharing, ...withCoverage(score(trials), trials) }] : [];
      }),
    );
    const leakFactors = settings.sharing.map((sharing) => {
      const line = points.filter((point) => point.sharing === sharing);
      return {
        sharing,
        ...leakFactorsOf(
          line.map(({ size }) => size),
          line,
          classNames,
        ),
      };
    });
    return { points, leakFactors };
  }

  context.show(() => {
    const { size, sharing } = headlineOf(settings);
    const full: FullResult = {
      ...judgeGrid('full', context),
      ...seriesOfMethods('full', context, seriesOf, seriesOf),
      headline: { size, sharing },
      exposure: readExposure(context),
    };
    return full.points.length > 0 || settings.methods.some((method) => method in full) ? { full } : {};
  });
  await runGrid('full', context);
}
