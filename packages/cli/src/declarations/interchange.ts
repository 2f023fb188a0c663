import { Argument, type Command } from 'commander';
import { repeated, text } from '../flag-values.js';
import { type RunFlags, withOutputFlags } from '../flags.js';
import { lazily } from './lazily.js';

export const IMPORT_FORMATS = ['polyglot', 'harbor', 'agent-eval', 'coder-eval'] as const;
export const EXPORT_FORMATS = ['harbor', 'atif'] as const;

export interface InterchangeFlags extends RunFlags {
  out: string;
  force?: boolean;
}

function withOutFlags(command: Command): Command {
  return withOutputFlags(command)
    .requiredOption('--out <dir>', 'the folder to write to', text)
    .option('--force', 'replace what an earlier conversion wrote there');
}

export function declareInterchange(program: Command): void {
  withOutFlags(program.command('import'))
    .description("write another tool's tasks as task files")
    .addArgument(new Argument('<format>', 'their format').choices(IMPORT_FORMATS))
    .argument('<source>', 'the folder that holds them', text)
    .action(lazily(() => import('../commands/import.js')));

  withOutFlags(program.command('export'))
    .description("write tasks for Harbor, or a run's trajectories as ATIF")
    .addArgument(new Argument('<format>', 'what to write').choices(EXPORT_FORMATS))
    .argument('<source>', "for harbor, a task file or a folder to search; for atif, a run's folder", text)
    .optionsGroup('Tasks, for harbor:')
    .option('-e, --experiment <file>', "take an experiment's defaults and arms", text)
    .option('--task <id>', 'only this task (repeatable)', repeated)
    .option('--suite <name>', 'only this suite (repeatable)', repeated)
    .option('--harness <name>', 'the agent program', text)
    .option('--model <name>', 'the model, as provider/model', text)
    .option('-D, --define <key=value>', 'any setting, as in -D agent.permission_mode=plan (repeatable)', repeated)
    .action(lazily(() => import('../commands/export.js')));
}
