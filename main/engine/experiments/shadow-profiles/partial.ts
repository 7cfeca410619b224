import { headlineOf } from '../../../../shared/batches.ts';
import type { Scores } from '../../../../shared/results/scores.ts';
import type { PartialResult, PartialSeries } from '../../../../shared/results/shadow-profiles.ts';
import type { Method } from '../../../../shared/settings.ts';
import { meanOf } from '../../statistics/mean.ts';
import type { Context } from '../context.ts';
import { describeBlanks } from './blanks.ts';
import { judgeGrid, runGrid, type Scorer, seriesOfMethods, trialsAt } from './grid.ts';
import { leakFactorsOf, scoringOf } from './scoring.ts';

/** Partial shadow profiles (2014, section 5). */
export async function runPartial(context: Context): Promise<void> {
  const { settings } = context;
  const { classNames } = scoringOf(context.study(), settings);
  const blanks = describeBlanks(context.study(), settings.smallestGroup);

  function seriesOf<Kind extends Scores>(method: Method, score: Scorer<Kind>): PartialSeries<Kind> {
    const points = settings.levels
      .map((level) => ({ disclosure: level, ...score(trialsAt('partial', method, context, { level, sharing: 1 })) }))
      .filter(({ repeats }) => repeats > 0);
    return {
      ...leakFactorsOf(
        points.map(({ disclosure }) => disclosure),
        points,
        classNames,
      ),
      points,
    };
  }
  const likeBlanks = (method: Method): [Method, number | null] => [
    method,
    meanOf(trialsAt('partial', method, context).map((trial) => trial?.kappaLikeBlanks ?? null)),
  ];

  context.show(() => {
    const partial: PartialResult = {
      ...judgeGrid('partial', context),
      ...seriesOfMethods('partial', context, seriesOf, seriesOf),
      headline: { disclosure: headlineOf(settings).disclosure },
      blanks: blanks && { ...blanks, kappa: Object.fromEntries(settings.methods.map(likeBlanks)) },
    };
    return partial.points.length > 0 || settings.methods.some((method) => method in partial) ? { partial } : {};
  });
  await runGrid('partial', context);
}
