// What an operator would use today: who the friends are, how values spread, and a probability in place of one guess.
import { countFolds, DOSSIER_BYTES, dossierLength, FOLDS } from '../../../../shared/methods/modern.ts';
import { countBelow, times } from '../../arrays.ts';
import { countPeople, type Graph } from '../../network/network.ts';
import type { Profiles } from '../../network/profiles.ts';
import type { Machine } from '../../parallel/pool.ts';
import { type Stream, uniformAt } from '../../random.ts';
import type { Guesses, HiddenMembers, InferenceMethod, NonMembers } from '../method.ts';
import { allocateCombiner, guessPeople, trainCombiners } from './combiner.ts';
import { compileDossiers, foldOf, HIDDEN, type Knowledge, NO_CLASS } from './dossiers.ts';
import { shapeOf, type Sight } from './signals.ts';

/** One set of known labels, and the trials that it serves. */
interface Lesson {
  profiles: Profiles;
  members: number;
  /** A member's profile is visible if their draw from the stream is under the rate. */
  visibility: { stream: Stream; rate: number };
  foldStream: Stream;
  /** A combiner is trained for each: members' rows are thinned as those of the people to guess will be. */
  sharing: { training: Sight['sharing']; trials: Sight['sharing'][] }[];
}

type Task = Pick<NonMembers, 'graph' | 'uploads' | 'labelled' | 'classes' | 'fewestUploaders'>;

const EVERYONE = { stream: 0, rate: 1 };

function guessHidden(task: HiddenMembers, machine: Machine): AsyncGenerator<Guesses, void> {
  const lessons = task.draws.flatMap(({ profiles, visibility, levels, repeat, streams }) =>
    levels.map((rate): Lesson => ({
      profiles,
      members: countPeople(task.graph),
      visibility: { stream: visibility, rate },
      foldStream: streams('folds', rate, repeat),
      sharing: [{ training: EVERYONE, trials: [EVERYONE] }],
    })),
  );
  return guessAll({ ...task, uploads: task.graph, fewestUploaders: 0 }, lessons, machine);
}

function guessNonMembers(task: NonMembers, machine: Machine): AsyncGenerator<Guesses, void> {
  const lessons = task.draws.map(({ profiles, size, members, sharing, repeats, streams }): Lesson => ({
    profiles,
    members,
    visibility: EVERYONE,
    foldStream: streams('folds', size),
    sharing: sharing.map((rate) => ({
      training: { stream: streams('sharing in training'), rate },
      trials: repeats.map((stream) => ({ stream, rate })),
    })),
  }));
  return guessAll(task, lessons, machine);
}

/** Lessons are learnt several at a time, so that every thread has work, as far as memory allows. */
const LESSONS_PER_THREAD = 3;
/** What a thread needs to compile dossiers, and what all of them together may have. */
const SCRATCH_BYTES = { perPerson: 200, all: 1.5e9 };

async function* guessAll(task: Task, lessons: Lesson[], { pool, workspace }: Machine): AsyncGenerator<Guesses, void> {
  const { graph, uploads, labelled, classes, fewestUploaders } = task;
  const mostBytes = 4 * (FOLDS + 1) * countPeople(graph) * dossierLength(classes);
  const atATime = Math.max(1, Math.min(LESSONS_PER_THREAD * pool.threads, Math.floor(DOSSIER_BYTES.usual / mostBytes)));
  // The forest's tables and these dossiers are never needed together, so they take turns in one buffer.
  const room = workspace.array('large', Float32Array, Math.min(DOSSIER_BYTES.usual, atATime * mostBytes) / 4);

  for (let first = 0; first < lessons.length; first += atATime) {
    const some = lessons.slice(first, first + atATime);
    const knowledge = prepare(graph, classes, some, room, workspace);
    await pool.run(
      compileDossiers,
      knowledge,
      Math.floor(SCRATCH_BYTES.all / (SCRATCH_BYTES.perPerson * countPeople(graph))),
    );
    const models = some.flatMap(({ profiles, sharing }, at) =>
      sharing.map(({ training, trials }, rate) => ({
        sight: { knowledge: knowledge[at], profiles, uploads, fewestUploaders, sharing: training },
        combiner: allocateCombiner(shapeOf(profiles, classes), `combiner ${at} ${rate}`, workspace),
        trials,
      })),
    );
    await pool.run(trainCombiners, models);

    for (const { sight, combiner, trials } of models) {
      const { known } = sight.knowledge;
      const joined = countBelow(labelled, known.length);
      const people = workspace.copy(
        'to guess',
        labelled.filter((person, at) => at >= joined || known[person] === HIDDEN),
      );
      const guesses = workspace.array('guesses', Uint8Array, people.length);
      const probabilities = workspace.array('probabilities', Float32Array, classes * people.length);
      for (const sharing of trials) {
        await pool.run(guessPeople, { sight: { ...sight, sharing }, combiner, people, guesses, probabilities });
        yield { people, guesses, ranking: { probabilities, certainFrom: [...combiner.certainFrom] } };
      }
    }
  }
}

function prepare(
  graph: Graph,
  classes: number,
  lessons: Lesson[],
  room: Float32Array,
  workspace: Machine['workspace'],
): Knowledge[] {
  const all = lessons.map((lesson, at) => {
    const known = workspace.array(`known ${at}`, Int8Array, lesson.members);
    const inFolds = revealLabels(lesson, classes, known);
    const sizes = times(classes, (label) => inFolds.reduce((total, fold) => total + fold[label], 0));
    const length = lesson.members * dossierLength(classes);
    const folds = countFolds(sizes, lesson.members);
    const shares = times(folds + 1, (edition) => {
      const kept = sizes.map((size, label) => size - (edition < folds ? inFolds[edition][label] : 0));
      const total = kept.reduce((sum, size) => sum + size);
      return kept.map((size) => size / Math.max(1, total));
    });
    return { known, folds, shares, length, foldStream: lesson.foldStream };
  });

  let used = 0;
  return all.map(({ length, ...knowledge }) => {
    // Only a lesson that is learnt alone can outgrow the room.
    const dossiers = times(knowledge.folds + 1, (edition) =>
      used + length <= room.length
        ? room.subarray(used, (used += length))
        : workspace
            .array(`dossiers ${edition}`, Float32Array, countPeople(graph) * dossierLength(classes))
            .subarray(0, length),
    );
    return { ...knowledge, graph, classes, dossiers };
  });
}

/** Fills `known`, and gives the people of each class in each fold. */
function revealLabels(
  { profiles: { groups }, visibility, foldStream }: Lesson,
  classes: number,
  known: Int8Array,
): Int32Array[] {
  const inFolds = times(FOLDS, () => new Int32Array(classes));
  for (let member = 0; member < known.length; member++) {
    const isVisible = uniformAt(visibility.stream, member) < visibility.rate;
    known[member] = !isVisible ? HIDDEN : groups[member] < classes ? groups[member] : NO_CLASS;
    if (known[member] >= 0) inFolds[foldOf(foldStream, member)][known[member]]++;
  }
  return inFolds;
}

export const modern: InferenceMethod = { guessHidden, guessNonMembers };
