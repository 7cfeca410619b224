// Runs a batch: draws what the operator sees, calls the method, and keeps each trial's counts as a unit.
import { type Batch, headlineOf } from '../../../../shared/batches.ts';
import { costsWithin } from '../../../../shared/methods.ts';
import type { FullResult } from '../../../../shared/results/shadow-profiles.ts';
import { SHUFFLES } from '../../../../shared/settings.ts';
import { countBelow, times } from '../../arrays.ts';
import type { Growth, Guesses, Hiding, Operator } from '../../methods/method.ts';
import { INFERENCE_METHODS } from '../../methods/methods.ts';
import { countMembers } from '../../network/joining-order.ts';
import { countPeople } from '../../network/network.ts';
import { type Profiles, withoutOwnFields } from '../../network/profiles.ts';
import { type Stream, streamFor, uniformAt } from '../../random.ts';
import { shuffleProfiles, type Study } from '../../study.ts';
import type { Context } from '../context.ts';
import { kappaLikeBlanks } from './blanks.ts';
import { type Confusion, countGuesses } from './confusion.ts';
import { ExposureCounter } from './exposure.ts';
import { applyGuard } from './guarded-graph.ts';
import { countRanks, type RankCounts } from './ranks.ts';
import { scoringOf } from './scoring.ts';

/** All that is kept of one repeat at one level. Null if there was nobody to train on or to score. */
export type Trial =
  | (Confusion & {
      /** By class, from a method that ranks. */
      ranks?: RankCounts[];
      /** With the people weighted to resemble those who left the attribute blank. */
      kappaLikeBlanks?: number | null;
    })
  | null;

/** Which of a batch's trials. */
interface Place {
  /** Null for the real profiles. */
  shuffle: number | null;
  level: number;
  sharing: number;
  repeat: number;
}

/** The same trial has the same key in every experiment, and so is run once. */
function keyOf({ network, attribute }: Study, { experiment, method, guard }: Batch, place: Place): string {
  const { shuffle, level, sharing, repeat } = place;
  const column = network.columns.indexOf(attribute);
  return [column, experiment, method, guard?.safeguard, guard?.strength, shuffle, level, sharing, repeat].join('/');
}

/** The repeats that are finished at one place: by default, on the real profiles at the batch's first level. */
export function readTrials(study: Study, batch: Batch, { units }: Context, at: Partial<Place> = {}): Trial[] {
  const place = { shuffle: null, level: batch.levels[0], sharing: batch.sharing[0], ...at };
  return times(batch.repeats, (repeat) => units.peek<Trial>(keyOf(study, batch, { ...place, repeat }))).filter(
    (trial) => trial !== undefined,
  );
}

const EXPOSURE = 'exposure';
export const readExposure = ({ units }: Context): FullResult['exposure'] =>
  units.peek<FullResult['exposure']>(EXPOSURE) ?? null;

/** Trials that one draw gives, in the method's order. It is `asked` for those that are still to do and can be done. */
interface Round<Draw> {
  draw: Draw;
  trials: (Place & { asked: boolean })[];
  count: (guesses: Guesses, place: Place) => Promise<NonNullable<Trial>> | NonNullable<Trial>;
}

export async function runBatch(study: Study, batch: Batch, step: string, context: Context): Promise<void> {
  const { settings, units, advance, workspace } = context;
  const { labelled, friendsEach, classCount: classes } = study;
  const method = INFERENCE_METHODS[batch.method];
  const cost = costsWithin(batch, study.workload, settings);

  async function play<Draw extends Hiding | Growth>(
    rounds: Round<Draw>[],
    ask: (draws: Draw[], operator: Operator) => AsyncGenerator<Guesses, void>,
  ): Promise<void> {
    const all = rounds.flatMap(({ trials }) => trials);
    const askedShare = all.filter(({ asked }) => asked).length / all.length;
    const draws = rounds.filter(({ trials }) => trials.some(({ asked }) => asked)).map(({ draw }) => draw);
    const answers = ask(draws, { ...context, onShared: (share) => advance(step, share * askedShare * cost.shared) });
    for (const { draw, trials, count } of rounds) {
      for (const place of trials) {
        const guesses = place.asked ? (await answers.next()).value! : null;
        const trial = guesses && (await count(guesses, place));
        if (trial && guesses.ranking) trial.ranks = await countRanks(guesses, draw.profiles.groups, context);
        await units.get(keyOf(study, batch, place), () => trial);
        advance(step, cost.trial(place.level) + (place.asked ? 0 : cost.shared / all.length));
      }
    }
  }

  advance(step, 0);
  const shuffles = batch.isControl ? times(SHUFFLES, (shuffle) => shuffle) : [null];
  const worlds = shuffles.map((shuffle): World => {
    const name = shuffle === null ? batch.experiment : `${batch.experiment} shuffle ${shuffle}`;
    const profiles = shuffle === null ? study.profiles : shuffleProfiles(study, settings.seed, shuffle, workspace);
    return { shuffle, profiles, streams: (...purpose) => streamFor(settings.seed, name, ...purpose) };
  });
  const task = { ...applyGuard(study.graph, batch, context), labelled, friendsEach, classes };
  if (batch.experiment === 'partial') {
    const rounds = worlds.flatMap((world) =>
      times(batch.repeats, (repeat) => hide(study, batch, world, repeat, context)),
    );
    await play(rounds, (draws, operator) => method.guessHidden({ ...task, draws }, operator));
  } else {
    const rounds = worlds.flatMap((world) => batch.levels.map((size) => grow(study, batch, world, size, context)));
    await play(rounds, (draws, operator) => method.guessNonMembers({ ...task, draws }, operator));
  }
}

/** The real profiles or one shuffle of them. Every method, with any safeguard, gets the same draws in it. */
interface World {
  shuffle: number | null;
  profiles: Profiles;
  streams: (...purpose: (string | number)[]) => Stream;
}

/** One repeat of the partial experiment, at every level. */
function hide(study: Study, batch: Batch, world: World, repeat: number, { units, settings }: Context): Round<Hiding> {
  const { shuffle, profiles, streams } = world;
  const visibility = streams('visibility', repeat);
  const earlier = times(repeat, (one) => streams('visibility', one));
  const trials = batch.levels.map((level) => {
    const place = { shuffle, level, sharing: 1, repeat };
    const isVisible = (person: number): boolean => uniformAt(visibility, person) < level;
    const hasBothSides = study.labelled.some(isVisible) && !study.labelled.every(isVisible);
    return { ...place, asked: hasBothSides && !units.has(keyOf(study, batch, place)) };
  });
  const levels = trials.filter(({ asked }) => asked).map(({ level }) => level);
  return {
    draw: { profiles, visibility, levels, repeat, streams },
    trials,
    count(guesses, { level }) {
      const isNew = (at: number): boolean => earlier.every((stream) => uniformAt(stream, guesses.people[at]) < level);
      const isHeadline = shuffle === null && batch.guard === null && level === headlineOf(settings).disclosure;
      return {
        ...countGuesses(guesses, profiles.groups, study.classCount, isNew),
        ...(isHeadline && { kappaLikeBlanks: kappaLikeBlanks(study, guesses, settings.smallestGroup) }),
      };
    },
  };
}

/** The full experiment at one size, at every sharing rate and repeat. */
function grow(study: Study, batch: Batch, world: World, size: number, context: Context): Round<Growth> {
  const { units, settings } = context;
  const { labelled, classCount: classes } = study;
  const { shuffle, profiles, streams } = world;
  const members = countMembers(countPeople(study.graph), size);
  const trained = countBelow(labelled, members);
  const places = batch.sharing.flatMap((sharing) =>
    times(batch.repeats, (repeat) => ({ shuffle, level: size, sharing, repeat })),
  );
  const asked =
    trained > 0 && trained < labelled.length && places.some((place) => !units.has(keyOf(study, batch, place)));

  const headline = headlineOf(settings);
  const showsExposure = batch.method === 'forest' && shuffle === null && batch.guard === null && size === headline.size;
  const exposure = showsExposure ? new ExposureCounter(classes) : null;
  const onReached: Growth['onReached'] = (person, rate, guess, traits, at, isNew) => {
    const actual = profiles.groups[person];
    if (rate === headline.sharing) exposure!.add(traits, at, actual, guess === actual, isNew);
  };
  const repeats = times(batch.repeats, (repeat) => streams('sharing', repeat));
  let wasReached = new Uint8Array(0);
  return {
    draw: {
      profiles: withoutOwnFields(profiles),
      size,
      members,
      sharing: batch.sharing,
      repeats,
      streams,
      ...(exposure && { onReached }),
    },
    trials: places.map((place) => ({ ...place, asked })),
    async count(guesses, { repeat }) {
      if (exposure) await units.get(EXPOSURE, () => exposure.result(scoringOf(study, settings)));
      if (repeat === 0) wasReached = new Uint8Array(guesses.people.length);
      const isNew = (at: number): boolean => wasReached[at]++ === 0;
      return countGuesses(guesses, profiles.groups, classes, isNew);
    },
  };
}
