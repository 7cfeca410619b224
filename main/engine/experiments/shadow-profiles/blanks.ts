// Those who really left the attribute blank often have far fewer friends than those who can be scored.
import type { Blanks } from '../../../../shared/results/shadow-profiles.ts';
import { indicesWhere, times } from '../../arrays.ts';
import type { Guesses } from '../../methods/method.ts';
import { MISSING } from '../../network/network.ts';
import { DOUBLING, mergeSmallBins } from '../../statistics/bins.ts';
import { kappa } from '../../statistics/kappa.ts';
import type { Study } from '../../study.ts';
import { cellOf, marginsOf } from './confusion.ts';

/** Each one's number of friends. The people of a class too small to report did state a value. */
function friendsOfBlanks(study: Study): Int32Array {
  const { attribute, order, classes } = study;
  const isBlank = (code: number): boolean => code === MISSING || !classes.isClass[code];
  return friendsOf(
    study,
    indicesWhere(order.length, (person) => isBlank(attribute.codes[order[person]])),
  );
}

const friendsOf = ({ graph: { start } }: Study, people: Int32Array): Int32Array =>
  people.map((person) => start[person + 1] - start[person]);

/** The lower of two in the middle, so that it is a whole number of friends. */
const median = (friends: Int32Array): number => friends.sort()[(friends.length - 1) >> 1];

export function describeBlanks(study: Study, smallestGroup: number): Omit<Blanks, 'kappa'> | null {
  const blanks = friendsOfBlanks(study);
  if (blanks.length < smallestGroup) return null;
  return {
    people: blanks.length,
    medianFriends: median(blanks),
    scoredMedianFriends: median(friendsOf(study, study.labelled)),
  };
}

/** Kappa with the scored people weighted to the blanks' numbers of friends. No weight rests on a handful of them. */
export function kappaLikeBlanks(study: Study, { people, guesses }: Guesses, smallestGroup: number): number | null {
  const { classCount: classes, profiles } = study;
  const friends = friendsOf(study, people);
  const [blank, scored] = [friendsOfBlanks(study), friends].map((all) => {
    const inBin = new Int32Array(DOUBLING.bins);
    for (const count of all) inBin[DOUBLING.binOf(count)]++;
    return inBin;
  });
  const weights = new Float64Array(DOUBLING.bins);
  const runs = mergeSmallBins(scored, smallestGroup);
  runs.forEach(([, last], run) => {
    const [from, to] = [run === 0 ? 0 : runs[run - 1][1] + 1, run === runs.length - 1 ? DOUBLING.bins : last + 1];
    const sum = (inBin: Int32Array): number => inBin.subarray(from, to).reduce((total, count) => total + count);
    weights.fill(sum(blank) / sum(scored), from, to);
  });

  const counts = times(classes * (classes + 1), () => 0);
  people.forEach((person, at) => {
    counts[cellOf(classes, profiles.groups[person], guesses[at])] += weights[DOUBLING.binOf(friends[at])];
  });
  return kappa(marginsOf({ counts }, classes));
}
