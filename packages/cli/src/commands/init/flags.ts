import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';

export function declareInit(program: Command): Command {
  return withOutputFlags(program.command('init'))
    .description('write a small project that runs as it is')
    .argument('[dir]', 'the folder to write it in', '.');
}
