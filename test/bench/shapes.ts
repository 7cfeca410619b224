import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { times } from '../../main/engine/arrays.ts';
import { randomFor } from '../engine/networks.ts';
import { comparison } from './audits.ts';
import { campusFiles, generated, inSeconds, lastFmFiles, table, wholeAudit } from './commands.ts';

/** Person p is in class p mod `classes`, and a share of links stays within a class. */
export function planted(
  name,
  { people, classes, linksEach, loyalty, labelled = 1, hubCount = 0, hubFriends = 100_000, columns = 1 },
) {
  return generated(name, (folder) => {
    const random = randomFor(1);
    const partner = (person) =>
      random() < loyalty
        ? random.below(Math.floor(people / classes)) * classes + (person % classes)
        : random.below(people);
    const others = () => times(columns - 1, (column) => `,v${random.below(2 + (column % 5))}`).join('');
    const profiles = times(
      people,
      (person) => `${person},${random() < labelled ? `c${person % classes}` : ''}${others()}\n`,
    );
    const links = times(people, (person) => times(linksEach, () => `${person},${partner(person)}\n`).join(''));
    const spokes = times(hubCount, (hub) =>
      times(hubFriends, (at) => `${hub},${(hub * 9973 + at) % people}\n`).join(''),
    );
    writeFileSync(
      path.join(folder, 'people.csv'),
      `id,target${times(columns - 1, (column) => `,column ${column}`).join('')}\n${profiles.join('')}`,
    );
    writeFileSync(path.join(folder, 'links.csv'), `source,target\n${links.join('')}${spokes.join('')}`);
  });
}

export const manyClasses = () => planted('classes', { people: 20_000, classes: 64, linksEach: 5, loyalty: 0.4 });

/** Only 5,000 are labelled, since the peer walks from each of them for every trial. */
export const fortyFriends = (people) =>
  planted(`forty-${people}`, { people, classes: 2, linksEach: 20, loyalty: 0.2, labelled: 5000 / people });

/** Networks unlike the sample. They run few repeats, to keep the peer's wait short. */
export function shapes() {
  const { compare, compareModern } = comparison();
  const networks = [
    ['LastFM: 7,624 people, 18 classes', lastFmFiles(), '17', 3],
    [
      'Dense: 3,000 people with 200 friends each',
      planted('dense', { people: 3000, classes: 4, linksEach: 100, loyalty: 0.08 }),
      'c1',
      1,
    ],
    [
      'Two hubs of 100,000 friends',
      planted('hubs', { people: 150_000, classes: 3, linksEach: 3, loyalty: 0.6, labelled: 0.02, hubCount: 2 }),
      'c1',
      1,
    ],
    ['64 classes: 20,000 people', manyClasses(), 'c1', 1],
    ['100,000 people with 40 friends each', fortyFriends(100_000), 'c1', 1],
    ['500,000 people with 40 friends each', fortyFriends(500_000), 'c1', 1],
  ];
  for (const [name, files, positive, repeats] of networks) {
    const options = ['--attribute', 'target', '--repeats', repeats];
    for (const experiment of ['partial', 'full', 'hypothesis']) {
      compare(`${name}; ${experiment}`, files, experiment, ...options, '--positive', positive);
    }
    compareModern(`${name}; modern`, files, ...options);
  }
}

/** One trial, which is the worst case: nothing is shared between trials. */
export function largeCampuses() {
  const { compare, compareModern } = comparison();
  for (const people of [100_000, 500_000]) {
    const [name, files] = [`A campus of ${people.toLocaleString('en')}`, campusFiles(people, 40)];
    const options = ['--attribute', 'gender', '--repeats', 1];
    compare(`${name}; partial`, files, 'partial', ...options, '--levels', 0.5);
    compareModern(`${name}; modern`, files, ...options);
  }
}

export const aroundAHub = (people) =>
  planted(`hub-${people}`, { people, classes: 3, linksEach: 3, loyalty: 0.6, hubCount: 1, hubFriends: people / 2 });

/** With one repeat, both sizes run the same trials. */
export function hubs() {
  const row = table('A hub linked to half', '10,000 people', '100,000 people', 'Times as long');
  for (const experiment of ['partial', 'mixing', 'safeguards']) {
    const [few, many] = [10_000, 100_000].map(
      (people) => wholeAudit(aroundAHub(people), '--experiments', experiment, '--repeats', 1).seconds,
    );
    row(experiment, inSeconds(few), inSeconds(many), (many / few).toFixed(1));
  }
}
