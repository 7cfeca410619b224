import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

function survey() {
  const folder = scratch();
  const ids = [...Array(60).keys()];
  const answers = ['F,Men', 'Bloke,Men', 'M,a=b'];
  writeFileSync(join(folder, 'people.csv'), ['id,q1,q2', ...ids.map((id) => `${id},${answers[id % 3]}`)].join('\n'));
  writeFileSync(join(folder, 'links.csv'), ['from,to', ...ids.map((id) => `${id},${(id + 3) % 60}`)].join('\n'));
  return (...options: string[]) =>
    cli(folder, ['audit', 'people.csv', 'links.csv', '--experiments', 'mixing', '--json', '-', ...options]);
}

const NAMED = ['--rename', 'q1=gender', '--rename', 'q2=interested in', '--attribute', 'orientation'];
const classesIn = ({ stdout }) => JSON.parse(stdout).attribute.classes.map(({ name }) => name);

test('renames columns, asks about unknown words, and saves the answers in its recipe', async () => {
  const audit = survey();
  expect(await audit(...NAMED)).toMatchObject({ status: 2, stderr: expect.stringMatching(/"Bloke".*--meaning/s) });
  const meanings = ['--meaning', 'Bloke=male', '--meaning', 'a=b=other-gender'];
  expect(classesIn(await audit(...NAMED, ...meanings, '--save-recipe', 'r.json'))).toEqual(['HeM', 'HeF', 'HoM']);
  expect(classesIn(await audit('--recipe', 'r.json'))).toEqual(['HeM', 'HeF', 'HoM']);
  expect(classesIn(await audit('--recipe', 'r.json', '--meaning', 'Bloke=female'))).toEqual(['HeM', 'HeF']);
});

test.each([
  ['--meaning', 'Bloke=chap', 'may mean female, male'],
  ['--rename', 'q1', 'Join the two parts'],
  ['--rename', 'q9=x', 'no column "q9"'],
])('refuses %s %s', async (option, value, cause) =>
  expect(await survey()(option, value)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) }),
);
