import { Argument, type Command } from 'commander';
import { withOutFlags } from '../../flags/interchange.js';
import { text } from '../../flags/values.js';

export const IMPORT_FORMATS = ['polyglot', 'harbor', 'agent-eval', 'coder-eval'] as const;

export function declareImport(program: Command): Command {
  return withOutFlags(program.command('import'))
    .description("write another tool's tasks as task files")
    .addArgument(new Argument('<format>', 'their format').choices(IMPORT_FORMATS))
    .argument('<source>', 'the folder that holds them', text);
}
