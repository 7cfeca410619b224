#!/usr/bin/env node
// The SQLite addon crashes Node 20, so an older Node hands over to the one that is installed with this package.
const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const { constants } = require('node:os');
const { join } = require('node:path');

const cli = join(__dirname, '../dist/cli.cjs');

function stop(message) {
  console.error(message);
  process.exit(2);
}

function installedNode() {
  const folders = require.resolve.paths('node').map((folder) => join(folder, 'node/bin'));
  return folders.map((folder) => join(folder, process.platform === 'win32' ? 'node.exe' : 'node')).find(existsSync);
}

function handOver() {
  const node = installedNode();
  if (!node) stop('Penumbra needs Node 22 or later. Install that, or let npm run the install script of "node".');
  const child = spawn(node, [__filename, ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  // A terminal sends Ctrl+C to both processes, so the command may hear it twice. On Windows, passing it on would kill.
  const passOn = (signal) => process.platform === 'win32' || child.kill(signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => passOn(signal));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

function run() {
  // A killed launcher can pass nothing on, but its channel closes. The command must not stay, holding an archive.
  if (process.channel) {
    process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
    process.channel.unref();
  }
  require(cli);
}

if (!existsSync(cli)) stop('Penumbra is not built yet. Run: npm run build');
if (Number.parseInt(process.versions.node) >= 22) run();
else handOver();
