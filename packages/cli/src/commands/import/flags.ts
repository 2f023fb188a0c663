import { Argument, type Command } from 'commander';
import { type InterchangeFlags, withOutFlags } from '../../flags/interchange.js';
import { text } from '../../flags/values.js';

export const IMPORT_FORMATS = ['polyglot', 'harbor', 'agent-eval', 'coder-eval', 'swe-bench'] as const;

export interface ImportFlags extends InterchangeFlags {
  repos?: string;
  prepare?: string;
  run?: string;
}

export function declareImport(program: Command): Command {
  return withOutFlags(program.command('import'))
    .description("write another tool's tasks as task files")
    .addArgument(new Argument('<format>', 'their format').choices(IMPORT_FORMATS))
    .argument('<source>', 'the folder that holds them; for swe-bench, the file of rows', text)
    .option('--repos <dir>', "swe-bench: the folder of the clones, to use in place of the rows' images", text)
    .option('--prepare <command>', 'swe-bench: what installs a clone', text)
    .option('--run <command>', 'swe-bench: what runs the tests, whose files it gets as "$@"', text);
}
