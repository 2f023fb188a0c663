import type { Command } from 'commander';
import { type RunFlags, withOutputFlags } from './flags.js';
import { text } from './values.js';

export interface InterchangeFlags extends RunFlags {
  out: string;
  force?: boolean;
}

export function withOutFlags(command: Command): Command {
  return withOutputFlags(command)
    .requiredOption('--out <dir>', 'the folder to write to', text)
    .option('--force', 'replace what an earlier conversion wrote there');
}
