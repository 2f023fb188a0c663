import type { Command } from 'commander';
import { STALL_SECONDS } from '../../flags/queue.js';
import { count, repeated, text } from '../../flags/values.js';

export interface WorkerFlags {
  queue: string;
  concurrency?: number;
  harness?: string[];
  workspacesDir?: string;
  stallSeconds?: number;
}

export function declareWorker(program: Command): Command {
  return program
    .command('worker')
    .description('run the trials that `bench run --queue` hands out, until interrupted')
    .requiredOption('--queue <url>', 'Valkey or Redis; whoever can write to it can run code here', text)
    .option('--concurrency <n>', 'trials at a time (default: 2)', count)
    .option('--harness <name>', 'only this harness (repeatable; default: all that are installed)', repeated)
    .option('--workspaces-dir <dir>', 'where workspaces are made', text)
    .option('--stall-seconds <n>', `silence after which its trials go elsewhere (default: ${STALL_SECONDS})`, count);
}
