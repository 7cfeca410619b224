import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MakerDeb } from '@electron-forge/maker-deb';
import { MakerDMG } from '@electron-forge/maker-dmg';
import { MakerSquirrel } from '@electron-forge/maker-squirrel';
import { MakerZIP } from '@electron-forge/maker-zip';
import { AutoUnpackNativesPlugin } from '@electron-forge/plugin-auto-unpack-natives';
import { FusesPlugin } from '@electron-forge/plugin-fuses';
import type { ForgeConfig } from '@electron-forge/shared-types';
import { FuseV1Options, FuseVersion } from '@electron/fuses';
import manifest from './package.json' with { type: 'json' };

const SQLITE = '/node_modules/better-sqlite3';

/** Everything else is bundled into dist/, and Electron brings its own Node. */
const PACKAGED = [
  '/package.json',
  '/LICENSE',
  '/dist/',
  `${SQLITE}/package.json`,
  `${SQLITE}/LICENSE`,
  `${SQLITE}/lib/`,
  `${SQLITE}/prebuilds/${process.platform}-`,
];

/** A path is kept if it is on the list, or is a folder on the way to something that is. */
const isPackaged = (path: string): boolean =>
  PACKAGED.some((kept) => path.startsWith(kept) || kept.startsWith(`${path}/`));

const config: ForgeConfig = {
  packagerConfig: {
    asar: true,
    ignore: (path) => !isPackaged(path),
    // Pruning would put back the SQLite addon's dependencies, which only its build needs.
    prune: false,
    executableName: process.platform === 'linux' ? 'penumbra' : undefined,
    icon: 'packaging/icon',
    appBundleId: 'app.penumbra.desktop',
    appCategoryType: 'public.app-category.productivity',
    // The packager changes the bundle, and macOS calls an app with a broken seal damaged. "-" seals it with no identity.
    osxSign: {
      identity: '-',
      identityValidation: false,
      continueOnError: false,
      // The hardened runtime loads only libraries of the app's own team, and an ad hoc signature names none.
      optionsForFile: () => ({ hardenedRuntime: false, timestamp: 'none' }),
    },
    extendInfo: {
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: 'Penumbra audit',
          CFBundleTypeExtensions: ['penumbra'],
          CFBundleTypeRole: 'Editor',
          LSHandlerRank: 'Owner',
        },
      ],
    },
    // A folder with Electron's release zip, for a machine that cannot download it.
    electronZipDir: process.env.ELECTRON_ZIP_DIR,
  },
  // The addon ships built for Node-API, which Electron shares with Node.
  rebuildConfig: { onlyModules: [] },
  hooks: {
    async postPackage(_config, { platform, outputPaths }) {
      if (platform !== 'linux') return;
      for (const folder of outputPaths) await copyFile('packaging/start-penumbra', join(folder, 'start-penumbra'));
    },
  },
  makers: [
    new MakerZIP({}),
    new MakerDeb({
      options: {
        icon: 'packaging/icon.png',
        section: 'science',
        categories: ['Science'],
        maintainer: 'The Penumbra contributors',
        // What the SQLite addon was built against. The maker adds Electron's own needs.
        depends: ['libc6 (>= 2.34)', 'libstdc++6 (>= 11)', 'libasound2t64 | libasound2'],
        mimeType: ['application/x-penumbra'],
        scripts: { postinst: 'packaging/postinst', postrm: 'packaging/postrm' },
      },
    }),
    new MakerSquirrel({
      setupExe: `Penumbra-${manifest.version}-Setup.exe`,
      setupIcon: 'packaging/icon.ico',
      // Setup fetches this, by default from the web, and carries on if it is not there. squirrel.ts sets the real icon.
      iconUrl: 'file:///C:/Windows/penumbra-no-icon.ico',
    }),
    new MakerDMG({ icon: 'packaging/icon.icns' }),
  ],
  plugins: [
    new AutoUnpackNativesPlugin({}),
    new FusesPlugin({
      version: FuseVersion.V1,
      [FuseV1Options.RunAsNode]: false,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: false,
      [FuseV1Options.EnableNodeCliInspectArguments]: false,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
      [FuseV1Options.OnlyLoadAppFromAsar]: true,
    }),
  ],
};

export default config;
