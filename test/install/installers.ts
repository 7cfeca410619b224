// Installs and removes what `npm run make` left in out/make/, as a user of each system would.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { scratch } from '../support/scratch.ts';

interface Installer {
  executable: string;
  /** The folder that holds app.asar. */
  resources: string;
  install(): void;
  /** Whether the system knows that Penumbra opens audits. */
  opensAudits(): boolean;
  uninstall(): void;
}

const run = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: 'utf8' });
const asRoot = (...command: string[]) => (process.getuid() === 0 ? run('env', ...command) : run('sudo', ...command));

export function made(pattern: string) {
  const found = globSync(`out/make/**/${pattern}`);
  expect(found, pattern).toHaveLength(1);
  return resolve(found[0]);
}

function deb(): Installer {
  const mimeTypes = '/usr/share/mime/packages/penumbra.xml';
  return {
    executable: '/usr/bin/penumbra',
    resources: '/usr/lib/penumbra/resources',
    install() {
      asRoot('apt-get', 'install', '-y', '-qq', '--no-install-recommends', made('*.deb'));
      expect(run('stat', '-c', '%u:%a', '/usr/lib/penumbra', '/usr/lib/penumbra/chrome-sandbox')).toBe(
        '0:755\n0:4755\n',
      );
    },
    opensAudits: () =>
      existsSync(mimeTypes) &&
      readFileSync(mimeTypes, 'utf8').includes('<glob pattern="*.penumbra"/>') &&
      /^MimeType=application\/x-penumbra;$/m.test(readFileSync('/usr/share/applications/penumbra.desktop', 'utf8')),
    uninstall: () => asRoot('dpkg', '--purge', 'penumbra'),
  };
}

function dmg(): Installer {
  const app = '/Applications/Penumbra.app';
  return {
    executable: `${app}/Contents/MacOS/Penumbra`,
    resources: `${app}/Contents/Resources`,
    install() {
      const volume = join(scratch(), 'volume');
      run('hdiutil', 'attach', made('*.dmg'), '-nobrowse', '-readonly', '-mountpoint', volume);
      run('ditto', join(volume, 'Penumbra.app'), app);
      run('hdiutil', 'detach', volume, '-force');
      // A seal that fails this is what macOS calls damaged.
      run('codesign', '--verify', '--deep', '--strict', app);
    },
    opensAudits: () =>
      existsSync(app) &&
      run('plutil', '-extract', 'CFBundleDocumentTypes', 'json', '-o', '-', `${app}/Contents/Info.plist`).includes(
        '"penumbra"',
      ),
    uninstall: () => rmSync(app, { recursive: true }),
  };
}

function setup(): Installer {
  const home = join(process.env.LOCALAPPDATA, 'penumbra');
  const current = join(home, `app-${manifest.version}`);
  const command = 'HKCU\\Software\\Classes\\Penumbra.Audit\\shell\\open\\command';
  return {
    executable: join(current, 'Penumbra.exe'),
    resources: join(current, 'resources'),
    install() {
      run(made('*Setup.exe'), '--silent');
      // Setup saves an icon here if it has fetched one.
      expect(existsSync(join(home, 'app.ico'))).toBe(false);
    },
    opensAudits: () => spawnSync('reg', ['query', command]).status === 0,
    uninstall: () => run(join(home, 'Update.exe'), '--uninstall', '--silent'),
  };
}

export const thisSystemsInstaller = (): Installer => ({ linux: deb, darwin: dmg, win32: setup })[process.platform]();
