import { SPARSE_FRIENDS } from '../../../../../shared/methods/forest.ts';
import { indices, lowestBit, times } from '../../../arrays.ts';
import type { Survey } from '../../../neighbourhood/census.ts';
import { holdersIfQuicker } from '../../../neighbourhood/holders.ts';
import { levelOf, type Sheet } from '../../../neighbourhood/tally.ts';
import type { Terrain } from '../../../neighbourhood/walk.ts';
import { countOwnFields, type Profiles } from '../../../network/profiles.ts';
import type { Workspace } from '../../../parallel/shared-memory.ts';

/** One set of profiles at one or more levels of visibility. Each level is a trial. */
export interface Scene extends Pick<Sheet, 'shown' | 'levels'> {
  profiles: Profiles;
}

/** A scene, and where its counts and sums are in the tally of its sheet. */
export interface PlacedScene extends Scene {
  sheet: number;
  firstCounter: number;
  /** From one level's bits to the next level's. */
  counterStep: number;
  firstNumeric: number;
}

/** What the operator can see in the trials that one walk serves. */
export interface View extends Survey {
  scenes: PlacedScene[];
  trials: number;
  features: number;
}

/** At each distance: how many people, then each counter, then each mean. */
export const featuresPerDistance = ({ counters, numerics }: Profiles): number => 1 + counters + numerics;

export const countFeatures = (profiles: Profiles, depth: number): number =>
  depth * featuresPerDistance(profiles) + profiles.groupCount + countOwnFields(profiles);

const COARSE_BINS = 32;

/**
 * Classes can differ by a small difference between large counts, which wide bins blur. In a sparse network that shows
 * only in the attribute's own counts within two steps, so the other features get few bins, with which trees grow faster.
 */
export function binsOfFeatures(
  { terrain: { depth }, scenes, features }: View,
  friendsEach: number,
  mostBins: number,
): number[] {
  const { profiles } = scenes[0];
  const bins = times(features, () => (friendsEach < SPARSE_FRIENDS ? Math.min(COARSE_BINS, mostBins) : mostBins));
  const width = featuresPerDistance(profiles);
  for (const first of [0, width]) bins.fill(mostBins, first, first + 1 + profiles.groupCount);
  return bins.fill(mostBins, depth * width, depth * width + profiles.groupCount);
}

/** Adding up so many bits of a person costs about as much as sorting them by level. */
const MOST_BITS_SIDE_BY_SIDE = 96;

/** A number takes a float, and a bit that says whether it is there. */
const bitsOf = ({ profiles, levels }: Pick<Scene, 'profiles' | 'levels'>): number =>
  levels * (profiles.counters + 33 * profiles.numerics);

const isNarrow = (scene: Pick<Scene, 'profiles' | 'levels'>): boolean => bitsOf(scene) <= MOST_BITS_SIDE_BY_SIDE;

/** What a scene takes in memory for each person. */
export const bytesOfScene = (scene: Pick<Scene, 'profiles' | 'levels'>): number =>
  4 + (isNarrow(scene) ? bitsOf(scene) / 8 : 0);

/** Narrow scenes share one sheet, on which one addition counts a person in many trials. It lasts until the next call. */
export function createView(terrain: Terrain, scenes: Scene[], workspace: Workspace): View {
  const trials = scenes.reduce((total, { levels }) => total + levels, 0);
  const features = countFeatures(scenes[0].profiles, terrain.depth);
  const placed = scenes.length > 1 && scenes.every(isNarrow) ? sideBySide(scenes, trials, workspace) : apart(scenes);
  return { ...placed, terrain, trials, features, holders: holdersIfQuicker(terrain, placed.sheets, workspace) };
}

function apart(scenes: Scene[]): Pick<View, 'sheets' | 'scenes'> {
  return {
    sheets: scenes.map(({ profiles, shown, levels }) => ({
      ...profiles,
      bits: profiles.counters + profiles.numerics,
      shown,
      levels,
    })),
    scenes: scenes.map((scene, sheet) => ({
      ...scene,
      sheet,
      firstCounter: 0,
      counterStep: 32 * scene.profiles.words,
      firstNumeric: 0,
    })),
  };
}

/** Each person gets a record of their own, which holds their profile once for each scene, at its first visible level. */
function sideBySide(scenes: Scene[], trials: number, workspace: Workspace): Pick<View, 'sheets' | 'scenes'> {
  const { counters, numerics, groups } = scenes[0].profiles;
  const counterStep = counters + numerics;
  const bits = trials * counterStep;
  const words = Math.ceil(bits / 32);
  const stride = words + trials * numerics;
  const records = workspace.array('side by side', Int32Array, groups.length * stride).fill(0);
  const recordOf = workspace.copy('own record', indices(groups.length));
  const sheet: Sheet = { records, recordOf, stride, words, bits, numerics: trials * numerics, levels: 1, shown: null };

  let trial = 0;
  const placed = scenes.map((scene): PlacedScene => {
    const place = { sheet: 0, firstCounter: trial * counterStep, counterStep, firstNumeric: trial * numerics };
    trial += scene.levels;
    return { ...scene, ...place };
  });
  for (const scene of placed) copyScene(scene, sheet);
  return { sheets: [sheet], scenes: placed };
}

function copyScene(
  { profiles, shown, levels, firstCounter, counterStep, firstNumeric }: PlacedScene,
  sheet: Sheet,
): void {
  const { records, recordOf, stride, words, numerics } = profiles;
  for (let person = 0; person < recordOf.length; person++) {
    const level = shown ? levelOf(shown[person]) : 0;
    if (level >= levels) continue;
    const from = recordOf[person] * stride;
    const to = person * sheet.stride;
    for (let word = 0; 32 * word < counterStep; word++) {
      for (let bits = records[from + word]; bits !== 0; bits &= bits - 1) {
        const counter = 32 * word + lowestBit(bits);
        const bit = firstCounter + level * counterStep + counter;
        if (counter < counterStep) sheet.records[to + (bit >> 5)] |= 1 << bit;
      }
    }
    for (let numeric = 0; numeric < numerics; numeric++) {
      sheet.records[to + sheet.words + firstNumeric + level * numerics + numeric] = records[from + words + numeric];
    }
  }
}
