import { networkSource, runSource } from '../../shared/findings/source-line.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { Experiment } from '../../shared/settings.ts';
import type { Choice, Exhibit, Figure, Source } from '../charts/figure.ts';
import { besidePapers } from './exhibits/beside-papers.ts';
import { diagrams } from './exhibits/diagrams.ts';
import { exposureExhibits } from './exhibits/exposure.ts';
import { flaggedFigure } from './exhibits/flags.ts';
import { fullAppendix, fullExhibits, fullKappaFigure } from './exhibits/full.ts';
import { attributeRunOf, type AttributeRun } from './exhibits/groups.ts';
import { aucGridFigure, hypothesisAppendix } from './exhibits/hypothesis.ts';
import { contrastTable } from './exhibits/kendall.ts';
import { mixingExhibits } from './exhibits/mixing.ts';
import { classExhibits, degreeFigure } from './exhibits/network.ts';
import { partialAppendix, partialExhibits, partialKappaFigure } from './exhibits/partial.ts';
import { rankingFigure, rankingTable } from './exhibits/ranking.ts';
import { safeguardExhibits } from './exhibits/safeguards.ts';

/** Called only for a section that is shown. */
type Exhibits = () => (Exhibit | Choice)[];

/** A tab on the screen, and a chapter of the report. */
export interface Section {
  tab: string;
  title: string;
  introduction: string;
  /** What the findings rest on. */
  main?: Exhibits;
  /** The papers' figures and other detail, which the report keeps for its end. */
  appendix?: Exhibits;
}

export const exhibitsOf = ({ main, appendix }: Section): (Exhibit | Choice)[] => [
  ...(main?.() ?? []),
  ...(appendix?.() ?? []),
];

export const sourceOfRun = (result: RunResult): Source => ({
  line: runSource(result),
  synthetic: result.network.origin.synthetic,
});

export const sourceOfNetwork = (summary: RunResult['network']): Source => ({
  line: networkSource(summary),
  synthetic: summary.origin.synthetic,
});

interface ExperimentView {
  sections: Section[];
  /** The one figure that best shows the experiment. */
  figure?: () => Figure | undefined;
}

const ofAttribute =
  (view: (run: AttributeRun) => ExperimentView) =>
  (result: RunResult): ExperimentView => {
    const run = attributeRunOf(result);
    return run ? view(run) : { sections: [] };
  };

const VIEWS: Record<Experiment, (result: RunResult) => ExperimentView> = {
  partial: ofAttribute((run) => ({
    figure: () => partialKappaFigure(run),
    sections: [
      {
        tab: 'Members',
        title: 'Members who keep it private',
        introduction:
          'Partial shadow profiles. Some members’ profiles are hidden at random, a method learns from the others, and it guesses the hidden ones from the people around them.',
        main: () => partialExhibits(run),
        appendix: () => partialAppendix(run),
      },
    ],
  })),
  full: ofAttribute((run) => ({
    figure: () => fullKappaFigure(run),
    sections: [
      {
        tab: 'Non-members',
        title: 'People who never joined',
        introduction:
          'Full shadow profiles. The network is wound back to an earlier size, and those who had not yet joined are guessed from the contact lists that members share.',
        main: () => fullExhibits(run),
        appendix: () => fullAppendix(run),
      },
      ...(run.result.settings.methods.includes('forest')
        ? [
            {
              tab: 'Exposure',
              title: 'Who is exposed',
              introduction:
                'Which non-members the forest guesses correctly, by how many friends they have among the members and how alike those friends are.',
              appendix: () => exposureExhibits(run),
            },
          ]
        : []),
    ],
  })),
  hypothesis: ofAttribute((run) => ({
    figure: () => aucGridFigure(run),
    sections: [
      {
        tab: 'Hypothesis',
        title: 'The shadow profile hypothesis',
        introduction:
          'Does what members share predict more about non-members as the network grows? This test uses no machine learning: it splits the attribute in two and counts each person’s friends on either side.',
        main: () => [contrastTable(run.result.hypothesis)],
        appendix: () => hypothesisAppendix(run),
      },
    ],
  })),
  mixing: ofAttribute((run) => ({
    sections: [
      {
        tab: 'Mixing',
        title: 'Who is linked to whom',
        introduction: 'How links follow the attribute. These patterns are counted in the data, not simulated.',
        appendix: () => [...mixingExhibits(run), ...diagrams(run)],
      },
    ],
  })),
  safeguards: ofAttribute((run) => ({
    sections: [
      {
        tab: 'Safeguards',
        title: 'What would help',
        introduction:
          'Three safeguards, each at several strengths: the operator keeps only some contacts from each upload, it discards non-members whom few members uploaded, or members hide their friend lists.',
        main: () => safeguardExhibits(run),
      },
    ],
  })),
  ranking: ({ ranking, settings }) => ({
    figure: () => ranking && rankingFigure(ranking),
    sections: [
      {
        tab: 'Ranking',
        title: 'Which attribute leaks most',
        introduction: 'Every usable column is tested in turn as the attribute that some members keep private.',
        main: () => (ranking ? [rankingFigure(ranking), rankingTable(ranking, settings.methods)] : []),
      },
    ],
  }),
};

/** For the report. The app has a page of its own for the network. */
export const networkSection = ({ attribute, network }: RunResult): Section => ({
  tab: 'Network',
  title: 'The network',
  introduction: 'The people and links that were audited.',
  appendix: () => [...(attribute ? classExhibits(attribute, network.people) : []), degreeFigure(network)],
});

/** Decided by the settings alone, so that tabs do not come and go during a run. */
export function sectionsOf(result: RunResult): Section[] {
  const run = attributeRunOf(result);
  const published = run ? besidePapers(run) : [];
  const papers: Section = {
    tab: 'Papers',
    title: 'Beside the published figures',
    introduction:
      'The two papers that this audit follows studied the same attribute on Friendster, an early social network.',
    appendix: () => published,
  };
  return [
    ...result.settings.experiments.flatMap((name) => VIEWS[name](result).sections),
    ...(published.length > 0 ? [papers] : []),
  ];
}

const firstFigure = (result: RunResult, experiments: Experiment[]): Figure | undefined =>
  experiments.flatMap((name) => VIEWS[name](result).figure?.() ?? []).at(0);

/** The figure of the experiment under way or, before any has a point, the empty axes of the first. */
export function liveFigure(result: RunResult): Figure | undefined {
  const { experiments } = result.settings;
  return firstFigure(result, [...experiments.filter((name) => result[name]).toReversed(), ...experiments]);
}

/** The one picture beside the answer. Where nothing could be judged, any picture would say too much. */
export function answerFigure(result: RunResult): Figure | undefined {
  if (result.verdict === 'unclear') return undefined;
  const run = attributeRunOf(result);
  const deciding = (['partial', 'full', 'hypothesis'] as const).filter(
    (name) => result[name]?.verdict === result.verdict,
  );
  return (run && flaggedFigure(run)) ?? firstFigure(result, run ? deciding : result.settings.experiments);
}
