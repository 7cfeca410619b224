import type { SyntheticPicture } from '../../../../shared/results/mixing.ts';
import { MISSING } from '../../network/network.ts';
import type { Study } from '../../study.ts';

const PEOPLE = 300;
/** Following every friend of a hub would draw one star. */
const FOLLOWED = 4;

/** A patch of labelled people and the links among them. Null for imported data, whose people insiders could recognise. */
export function drawPicture({
  network,
  graph: { start, friends },
  labelled,
  profiles: { groups },
  classCount,
}: Study): SyntheticPicture | null {
  if (!network.generated) return null;
  const labelledFriends = (person: number): number[] =>
    [...friends.subarray(start[person], start[person + 1])].filter(
      (friend) => groups[friend] !== MISSING && groups[friend] < classCount,
    );
  const chosen = new Set<number>();
  for (let seed = 0; seed < labelled.length && chosen.size < PEOPLE; seed++) {
    if (labelledFriends(labelled[seed]).length === 0) continue;
    for (const queue = [labelled[seed]]; queue.length > 0 && chosen.size < PEOPLE;) {
      const person = queue.shift()!;
      if (chosen.has(person)) continue;
      chosen.add(person);
      queue.push(...labelledFriends(person).slice(-FOLLOWED));
    }
  }
  const people = [...chosen];
  const links = people.flatMap((person, at) =>
    labelledFriends(person).flatMap((friend): [number, number][] => {
      const other = people.indexOf(friend);
      return other > at ? [[at, other]] : [];
    }),
  );
  return { classes: people.map((person) => groups[person]), links };
}
