import { Argument, type Command } from 'commander';
import { withOutFlags } from '../../flags/interchange.js';
import { repeated, text } from '../../flags/values.js';

export const EXPORT_FORMATS = ['harbor', 'atif'] as const;

export function declareExport(program: Command): Command {
  return withOutFlags(program.command('export'))
    .description("write tasks for Harbor, or a run's trajectories as ATIF")
    .addArgument(new Argument('<format>', 'what to write').choices(EXPORT_FORMATS))
    .argument('<source>', "for harbor, a task file or a folder to search; for atif, a run's folder", text)
    .optionsGroup('Tasks, for harbor:')
    .option('-e, --experiment <file>', "take an experiment's defaults and arms", text)
    .option('--task <id>', 'only this task (repeatable)', repeated)
    .option('--suite <name>', 'only this suite (repeatable)', repeated)
    .option('--harness <name>', 'the agent program (repeatable)', repeated)
    .option('--model <name>', 'the model, as provider/model (repeatable)', repeated)
    .option('-D, --define <key=value>', 'any setting, as in -D agent.permission_mode=plan (repeatable)', repeated);
}
