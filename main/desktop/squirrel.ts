// The Windows installer starts the app with a flag, and expects it to do its part and exit.
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { EXTENSION } from '../archive/archive-file.ts';

const CLASSES = 'HKCU\\Software\\Classes';
const INSTALLED_APP = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\penumbra';
const FILE_TYPE = 'Penumbra.Audit';

/** True if the installer started the app. */
export function servedInstaller(): boolean {
  const flag = process.argv[1];
  if (process.platform !== 'win32' || !flag?.startsWith('--squirrel-') || flag === '--squirrel-firstrun') return false;

  // Above the folder of each version lie the updater and a stub that starts the newest.
  const home = join(process.execPath, '..', '..');
  const program = basename(process.execPath);
  const run = (command: string, ...args: string[]): unknown => spawnSync(command, args, { windowsHide: true });
  const register = (key: string, value: string): unknown =>
    run('reg', 'add', `${CLASSES}\\${key}`, '/ve', '/d', value, '/f');

  if (flag === '--squirrel-install' || flag === '--squirrel-updated') {
    run(join(home, 'Update.exe'), `--createShortcut=${program}`);
    register(EXTENSION, FILE_TYPE);
    register(FILE_TYPE, 'Penumbra audit');
    register(`${FILE_TYPE}\\DefaultIcon`, join(home, program));
    register(`${FILE_TYPE}\\shell\\open\\command`, `"${join(home, program)}" "%1"`);
    run('reg', 'add', INSTALLED_APP, '/v', 'DisplayIcon', '/d', join(home, program), '/f');
  } else if (flag === '--squirrel-uninstall') {
    run(join(home, 'Update.exe'), `--removeShortcut=${program}`);
    for (const key of [EXTENSION, FILE_TYPE]) run('reg', 'delete', `${CLASSES}\\${key}`, '/f');
  }
  return true;
}
