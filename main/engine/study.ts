import type { Subject } from '../../shared/choices.ts';
import type { Workload } from '../../shared/methods/descriptor.ts';
import type { RunSettings } from '../../shared/settings.ts';
import { indicesWhere } from './arrays.ts';
import { type Classes, poolClasses } from './network/classes.ts';
import type { Joined } from './network/joining-order.ts';
import { type CategoricalColumn, type Column, MISSING } from './network/network.ts';
import { packProfiles, type Profiles } from './network/profiles.ts';
import { sharedArray, type Workspace } from './parallel/shared-memory.ts';
import { shuffle, streamFor } from './random.ts';

/** One attribute of a joined network, ready for experiments. */
export interface Study extends Joined {
  attribute: CategoricalColumn;
  classes: Classes;
  classCount: number;
  profiles: Profiles;
  /** The people with a class, ascending, in shared memory. */
  labelled: Int32Array;
  /** The labelled people's average number of friends. */
  friendsEach: number;
  workload: Workload;
}

export function prepareStudy(joined: Joined, subject: Subject, { smallestGroup }: RunSettings): Study {
  const named = (name: string): Column => joined.network.columns.find((column) => column.name === name)!;
  const attribute = named(subject.attribute.name) as CategoricalColumn;
  const classes = poolClasses(attribute, smallestGroup);
  const [features, ownFields] = [subject.features.map(named), subject.ownFields.map(named)];
  const profiles = packProfiles({ attribute, features, ownFields, order: joined.order, smallestGroup });

  const classCount = classes.summary.classes.length;
  const { groups } = profiles;
  const labelled = sharedArray(Int32Array, classes.summary.labelled);
  labelled.set(indicesWhere(groups.length, (person) => groups[person] !== MISSING && groups[person] < classCount));
  const { start } = joined.graph;
  const friendsEach = labelled.reduce((total, one) => total + start[one + 1] - start[one], 0) / labelled.length;
  return { ...joined, attribute, classes, classCount, profiles, labelled, friendsEach, workload: subject.workload };
}

/** For each labelled person, the labelled person whose profile they take in a control. Strata are never mixed. */
export function drawDonors({ labelled, attribute, order, classes }: Study, seed: number, number: number): Int32Array {
  const stream = streamFor(seed, 'shuffle', number);
  const donors = new Int32Array(labelled.length);
  for (const stratum of new Set(classes.stratumOf)) {
    const inStratum = indicesWhere(
      labelled.length,
      (at) => classes.stratumOf[attribute.codes[order[labelled[at]]]] === stratum,
    );
    shuffle(inStratum.slice(), stream + stratum).forEach((donor, at) => (donors[inStratum[at]] = labelled[donor]));
  }
  return donors;
}

/** Whole profiles, shuffled among the labelled people. They last until the next call with the same number. */
export function shuffleProfiles(study: Study, seed: number, number: number, workspace: Workspace): Profiles {
  const { profiles, labelled } = study;
  const recordOf = workspace.copy(`shuffled records ${number}`, profiles.recordOf);
  const groups = workspace.array(`shuffled groups ${number}`, Int8Array, profiles.groups.length);
  groups.set(profiles.groups);
  drawDonors(study, seed, number).forEach((donor, at) => {
    groups[labelled[at]] = profiles.groups[donor];
    recordOf[labelled[at]] = profiles.recordOf[donor];
  });
  return { ...profiles, recordOf, groups };
}
