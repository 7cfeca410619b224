// Writes dist/, which the command line and the desktop app share.
import { copyFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig } from 'vite';

const fromRoot = (path: string): string => resolve(import.meta.dirname, '..', path);
const common: InlineConfig = { configFile: false, root: fromRoot('.'), logLevel: 'warn', publicDir: false };

/** CommonJS in one flat folder, so that every file finds the others beside itself. Each is named after its entry. */
function forNode(name: string, entries: string[]): InlineConfig {
  return {
    ...common,
    ssr: { noExternal: true, external: ['better-sqlite3', 'electron'] },
    build: {
      ssr: true,
      target: 'node26',
      emptyOutDir: false,
      license: { fileName: `licenses/${name}.md` },
      rolldownOptions: {
        input: entries.map(fromRoot),
        // V8 optimises the engine's loops better around `const` than around `var`.
        output: {
          format: 'cjs',
          topLevelVar: false,
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
        },
      },
    },
  };
}

/** One classic script, and its style sheet if it has one. */
function script(name: string, entry: string): InlineConfig {
  return {
    ...common,
    plugins: [react()],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      emptyOutDir: false,
      license: { fileName: `licenses/${name}.md` },
      lib: { entry: fromRoot(entry), formats: ['iife'], name, fileName: () => `${name}.js`, cssFileName: name },
    },
  };
}

const page: InlineConfig = {
  ...common,
  root: fromRoot('renderer'),
  base: './',
  plugins: [react()],
  build: {
    outDir: fromRoot('dist/renderer'),
    emptyOutDir: false,
    license: { fileName: 'licenses.md' },
    modulePreload: false,
    chunkSizeWarningLimit: 2000,
  },
};

const configs = [
  forNode('main', ['main/cli/cli.ts', 'main/desktop/desktop.ts', 'main/jobs/job.ts', 'main/engine/thread.ts']),
  // A sandboxed preload cannot load a second file.
  forNode('preload', ['main/desktop/preload.ts']),
  page,
  script('bridge', 'renderer/browser-bridge/bridge.ts'),
  script('report', 'renderer/report/main.tsx'),
];

// Any other value in the caller's environment would bundle React's development build.
process.env.NODE_ENV = 'production';
rmSync(fromRoot('dist'), { recursive: true, force: true });
await Promise.all(configs.map((config) => build(config)));
copyFileSync(fromRoot('packaging/icon.png'), fromRoot('dist/icon.png'));
