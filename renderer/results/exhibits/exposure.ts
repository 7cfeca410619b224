import { leadGroup } from '../../../shared/findings/group.ts';
import { ofClass } from '../../../shared/findings/lookup.ts';
import { count, percent } from '../../../shared/findings/numbers.ts';
import { growthWords, peopleWords } from '../../../shared/findings/words.ts';
import type { ExposureBin } from '../../../shared/results/shadow-profiles.ts';
import { HEADLINE } from '../../../shared/settings.ts';
import type { Choice, Figure, Ink, Panel } from '../../charts/figure.ts';
import { positionOf, type AttributeRun } from './groups.ts';
import { SHARE } from './layout.ts';

interface Breakdown {
  by: string;
  bins: ExposureBin[] | undefined;
}

export function binLabel({ from, to }: { from: number; to: number }, write: (value: number) => string): string {
  const [low, high] = [write(from), write(to)];
  return low === high ? low : `${low.replace('%', '')}–${high}`;
}

/** Correct guesses above, and the distribution of the same people below. */
function stacked(
  { result }: AttributeRun,
  breakdowns: Breakdown[],
  write: (value: number) => string,
  ink: Ink,
): Omit<Figure, 'title' | 'subtitle'> {
  const row = (key: 'correct' | 'share', title: string, rowInk: Ink): Panel[] =>
    breakdowns.map(({ by, bins = [] }) => ({
      kind: 'columns',
      title,
      x: { title: by, format: 'text' },
      y: { title, format: 'percent', range: key === 'correct' ? SHARE : [0, 0.1], bare: true },
      series: [
        {
          name: title,
          mark: 'bar',
          ink: rowInk,
          points: bins.map((bin) => ({ x: binLabel(bin, write), y: bin[key] })),
        },
      ],
    }));
  return {
    notes: [
      `Only non-members whom someone shared are counted. Ranges of fewer than ${result.settings.smallestGroup} people are merged with a neighbour, so ranges differ in width; an empty panel is withheld for the same reason.`,
    ],
    panels: [...row('correct', 'Guessed correctly', ink), ...row('share', 'Share of these people', 'muted')],
    across: 2,
    panelHeight: 190,
  };
}

export function exposureExhibits(run: AttributeRun): Choice[] {
  const { result, attribute, groups } = run;
  const exposure = result.full?.exposure ?? undefined;
  const when = growthWords(result.full?.headline ?? HEADLINE);
  const labels = groups.map(({ label }) => label);

  function bySize(option: number): Figure {
    const group = option === 0 ? undefined : groups[option - 1];
    const found = group ? ofClass(exposure?.classes, group.name) : exposure;
    const breakdowns = [
      { by: 'Friends who shared their contacts', bins: found?.byFriends },
      { by: 'Friends of those friends', bins: found?.byFriendsOfFriends },
    ];
    return {
      title: 'Correct guesses by number of friends',
      subtitle: `${group ? `Among ${peopleWords(attribute, group.name)} who never joined` : 'Among all non-members'}, when ${when}.`,
      after: 'Figure 7 of Sarigol, Garcia and Schweitzer (2014)',
      ...stacked(run, breakdowns, count, group?.ink ?? 'main'),
    };
  }

  function byLikeness(option: number): Figure {
    const { name, ink } = groups[option];
    const found = ofClass(exposure?.classes, name);
    const breakdowns = [
      { by: 'Friends in the same group', bins: found?.byLikeFriends },
      { by: 'Friends of friends in the same group', bins: found?.byLikeFriendsOfFriends },
    ];
    return {
      title: 'Correct guesses by share of like friends',
      subtitle: `Among ${peopleWords(attribute, name)} who never joined, when ${when}.`,
      after: 'Figure 8 of Sarigol, Garcia and Schweitzer (2014)',
      ...stacked(run, breakdowns, percent, ink),
    };
  }

  return [
    { label: 'Group', options: ['Everyone', ...labels], initial: 0, exhibit: bySize },
    { label: 'Group', options: labels, initial: positionOf(groups, leadGroup(result)?.name), exhibit: byLikeness },
  ];
}
