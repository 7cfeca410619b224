import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dropFromDisk, launchDesktop, noDesktop, takesDrops } from '../desktop/launch.ts';
import { databaseOf, parquetOf } from '../import/writers.ts';
import { scratch } from '../support/scratch.ts';
import { launchInBrowser } from './browser-host.ts';
import { startUser } from './user.ts';

// More than a browser lists of a dropped folder at once.
const IDS = Array.from({ length: 120 }, (_, at) => `planted${at}x`);
const PEOPLE = [['id', 'party'], ...IDS.map((id, at) => [id, 'ab'[at % 2]])];
const friendOf = (at: number, step: number) => IDS[(at + step) % IDS.length];

function write(folder: string, name: string, content: string | Uint8Array) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe.each([
  ['a browser', launchInBrowser, false],
  ['Electron', launchDesktop, noDesktop],
])('in %s', (_, launch, isMissing) => {
  test.skipIf(isMissing)(
    'takes a folder of lists, a database, Parquet, and JSON that is data or a recipe',
    async () => {
      const inputs = scratch();
      for (const [at, id] of IDS.entries()) write(inputs, `lists/${id}.csv`, `Account\n${friendOf(at, 1)}`);
      const lists = join(inputs, 'lists');
      const user = await startUser(launch, scratch());
      const { page, see, press } = user;
      await user.addFiles([write(inputs, 'site.db', databaseOf({ people: PEOPLE }))]);
      await user.choose([lists], () => press('Add a folder'));
      await see('120 people and 120 links');
      expect(await page.content()).not.toContain('planted');

      const links = (step: number) => IDS.map((source, at) => ({ source, target: friendOf(at, step) }));
      const more = [
        write(inputs, 'more.json', JSON.stringify(links(2))),
        write(inputs, 'most.parquet', parquetOf([['source', 'target'], ...links(3).map(Object.values)])),
        write(inputs, 'choices.json', '{"attribute": "party"}'),
      ];
      if (launch === launchInBrowser || (await takesDrops(page))) {
        await press('Remove lists');
        await dropFromDisk(page, [lists, ...more]);
      } else await user.choose(more, () => press('Add files'));
      await see('The choices come from choices.json');
      await see('120 people and 360 links');
      await user.finishImport();
    },
  );
});
