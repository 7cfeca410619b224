#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const cli = join(__dirname, '../dist/cli.cjs');
const oldestNode = Number(require('../package.json').engines.node.match(/\d+/));

function stop(message) {
  console.error(message);
  process.exit(2);
}

// npm only warns of an older Node, which would fail halfway through a command.
if (Number.parseInt(process.versions.node) < oldestNode) {
  stop(`Penumbra needs Node ${oldestNode} or later, and this is Node ${process.versions.node}.`);
}
if (!existsSync(cli)) stop('Penumbra is not built yet. Run: npm run build');
require(cli);
