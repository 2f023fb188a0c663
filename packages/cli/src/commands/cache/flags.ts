import { Argument, type Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';

export function declareCache(program: Command): Command {
  return withOutputFlags(program.command('cache'))
    .description("list or clear what the tasks' prepare commands have built")
    .addArgument(new Argument('[action]').choices(['list', 'clear']).default('list'));
}
