import { resolve } from 'node:path';
import type { Command } from 'commander';
import { defaultFolder } from '../../app/audit-list.ts';
import { wholeNumber } from '../option-values.ts';
import { print, STOP_SIGNALS, tell } from '../terminal.ts';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description("show the app's interface in a browser on this computer")
    .option('--dir <folder>', 'where archives are kept', defaultFolder())
    .option('--port <n>', 'default: any free port', wholeNumber(0, 65_535))
    .action(serve);
}

async function serve({ dir, port = 0 }: { dir: string; port?: number }): Promise<void> {
  const { startServer } = await import('../serve/server.ts');
  const { url, close } = await startServer({ folder: resolve(dir), port });
  for (const signal of STOP_SIGNALS) process.on(signal, () => void close().then(() => process.exit()));
  tell('Open this address in a browser on this computer, and keep it to yourself. Ctrl+C ends Penumbra.');
  print(url);
}
