import { headlineOf, rankingBatches } from '../../../shared/batches.ts';
import type { RankedColumn } from '../../../shared/results/ranking.ts';
import { clearLeader } from '../statistics/judge.ts';
import { prepareStudy } from '../study.ts';
import type { Context } from './context.ts';
import { runBatch } from './shadow-profiles/trials.ts';
import { judgeHeadline } from './shadow-profiles/verdict.ts';

/** The partial experiment's headline for every column that can be the attribute, each against its own control. */
export async function runRanking(context: Context): Promise<void> {
  const { settings, joined } = context;
  const { ranked, unmeasured } = context.choices;
  const columns: RankedColumn[] = [];
  const aboveControl = (column: RankedColumn): number => column.size ?? column.statistic ?? -1;

  for (const [at, subject] of ranked.entries()) {
    const study = prepareStudy(joined, subject, settings);
    for (const batch of unmeasured.includes(subject) ? rankingBatches(study.labelled.length, settings) : []) {
      await runBatch(study, batch, `Ranking: column ${at + 1} of ${ranked.length}`, context);
    }
    const judged = {
      experiment: 'partial',
      guard: null,
      methods: settings.methods,
      candidates: ranked.length,
    } as const;
    const {
      classJudgements: _classes,
      mostExposed: _mostExposed,
      ...judgement
    } = judgeHeadline(study, judged, context);
    columns.push({
      ...judgement,
      name: study.attribute.name,
      labelled: study.labelled.length,
      classCount: study.classCount,
    });
    context.show(() => ({
      ranking: {
        headline: { disclosure: headlineOf(settings).disclosure },
        columns: columns.toSorted((a, b) => aboveControl(b) - aboveControl(a)),
        leakiest: columns.length === ranked.length ? clearLeader(columns) : null,
      },
    }));
  }
}
