import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { launchDesktop, noDesktop } from '../desktop/launch.ts';
import { scratch } from '../support/scratch.ts';
import { writeClub } from './club.ts';
import { playScenario, SCENARIO } from './scenario.ts';
import { startUser } from './user.ts';

describe.skipIf(noDesktop)(`in Electron${noDesktop ? ` (skipped: ${noDesktop})` : ''}`, () => {
  test(SCENARIO, () => playScenario(launchDesktop), 300_000);

  test('the native menu works the page', async () => {
    const club = writeClub(scratch());
    const user = await startUser(launchDesktop, scratch());
    const { menu, press, arriveAt, see } = user;

    await arriveAt('How much do friends give away?');
    await menu('new-audit');
    await user.choose([club.members, club.links], () => press('Choose files'));
    await press(/Save$/);
    await menu('show-papers');
    await arriveAt('What the papers found');
    await press('Back');
    await press(/^Day first/);
    await user.finishImport('Club');

    await user.startCustomRun({ Repeats: '100', Trees: '2000', Threads: '1' });
    await menu('cancel-job');
    await see('This run stopped before the end');
    await menu('new-run');
    await user.startCustomRun({ Trees: '5' });
    await user.runFinished();

    await menu('export-report');
    await user.field('PDF').check();
    expect(readFileSync(await user.save(() => press('Save report')), 'latin1')).toMatch(/^%PDF/);
    await see('The report is saved.');

    await menu('lock-audit');
    await arriveAt('How much do friends give away?');
    expect(await user.page.getByRole('dialog').count()).toBe(0);
  });
});
