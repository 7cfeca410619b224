import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { countPeople, type Graph } from '../engine/network/network.ts';
import { SAMPLE_MARK } from './mark.ts';
import type { SampleProfiles } from './profiles.ts';
import { drawSample, type SampleOptions } from './sample.ts';

const PEOPLE_PER_CHUNK = 10_000;

/** Writes people.csv and links.csv. Ids count from 1 in joining order, and no value needs quoting. */
export async function writeSample(options: SampleOptions, folder: string): Promise<void> {
  const { profiles, graph } = drawSample(options);
  const write = (name: string, header: string, linesOf: (person: number) => string): Promise<void> =>
    writeFile(path.join(folder, name), chunks(header, countPeople(graph), linesOf));
  await mkdir(folder, { recursive: true });
  await write('people.csv', `id,age,gender,interests,relationship_status,${SAMPLE_MARK}\n`, personLine(profiles));
  await write('links.csv', 'source,target\n', linkLines(graph));
}

function* chunks(header: string, people: number, linesOf: (person: number) => string): Generator<string> {
  yield header;
  for (let from = 0; from < people; from += PEOPLE_PER_CHUNK) {
    let text = '';
    for (let person = from; person < Math.min(people, from + PEOPLE_PER_CHUNK); person++) text += linesOf(person);
    yield text;
  }
}

function personLine({ age, gender, interests, relationship }: SampleProfiles): (person: number) => string {
  const sets = interests.sets.map((set) => set.map((value) => interests.values[value]).join('|'));
  return (person) => {
    const status = relationship.values[relationship.codes[person]] ?? '';
    return `${person + 1},${age.numbers[person] || ''},${gender.values[gender.codes[person]]},${sets[interests.codes[person]]},${status},1\n`;
  };
}

function linkLines({ start, friends }: Graph): (person: number) => string {
  return (person) => {
    let text = '';
    for (let link = start[person]; link < start[person + 1]; link++) {
      if (friends[link] > person) text += `${person + 1},${friends[link] + 1}\n`;
    }
    return text;
  };
}
