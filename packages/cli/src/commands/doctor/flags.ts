import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';

export function declareDoctor(program: Command): Command {
  const command = program
    .command('doctor')
    .description('show which harnesses are installed, and whether they keep their contracts')
    .argument('[harness...]', 'only these harnesses (default: all)')
    .option('--verify', 'prove each contract on the installed program; needs no key');
  return withOutputFlags(command);
}
