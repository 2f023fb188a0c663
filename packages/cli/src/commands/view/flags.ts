import type { Command } from 'commander';
import { port, text } from '../../flags/values.js';

export interface ViewFlags {
  port?: number;
  resultsDir?: string;
}

export function declareView(program: Command): Command {
  return program
    .command('view')
    .description('watch runs and read their transcripts in a browser')
    .argument('[run-dir]', 'the run to open, a trial, or a folder of runs (default: the list of runs)')
    .option('--port <n>', 'the port on 127.0.0.1 (default: 7420, or a free one)', port)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
}
