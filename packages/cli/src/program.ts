// Declarations only: whatever this file imports is loaded by `bench --help`. Each action is in commands/.

import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { withCheckFlags } from './check-flags.js';
import { declareCompare } from './declarations/compare.js';
import { declareHistory } from './declarations/history.js';
import { declareInterchange } from './declarations/interchange.js';
import { lazily } from './declarations/lazily.js';
import { declareReport } from './declarations/report.js';
import { declareWorker } from './declarations/worker.js';
import { withOutputFlags, withRegradeFlags, withRunFlags, withSelectionFlags } from './flags.js';
import { withAuditFlags } from './review-flags.js';
import { withSnapshotUpdateFlags } from './snapshot-flags.js';

const EPILOGUE = `
Start with:
  bench init demo && cd demo && bench run --mock-llm

Exit codes:
  0 all passed, 1 a task failed, 2 a configuration or infrastructure error,
  3 a security violation, 130 interrupted`;

export function createProgram(): Command {
  const program = new Command('bench')
    .description('Benchmarks coding agents, with numbers that can be trusted.')
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print help')
    .helpCommand('help [command]', "print a command's help")
    .showHelpAfterError('(add --help to see what it takes)')
    .addHelpText('after', EPILOGUE)
    .exitOverride();

  withOutputFlags(program.command('init'))
    .description('write a small project that runs as it is')
    .argument('[dir]', 'the folder to write it in', '.')
    .action(lazily(() => import('./commands/init.js')));

  withOutputFlags(withSelectionFlags(program.command('list')))
    .description('list the tasks')
    .action(lazily(() => import('./commands/list.js')));

  withCheckFlags(program.command('check'))
    .description('prove that each solution passes and doing nothing fails; start no agent')
    .action(lazily(() => import('./commands/check.js')));

  withRunFlags(program.command('plan'))
    .description('check and show all that run would do; start no agent')
    .action(lazily(() => import('./commands/plan.js')));

  withRunFlags(program.command('run'))
    .description('run the trials, grade them and report pass rates')
    .action(lazily(() => import('./commands/run.js')));

  declareWorker(program);
  declareReport(program);
  declareCompare(program);
  declareHistory(program);
  declareInterchange(program);

  withOutputFlags(program.command('show'))
    .description("print a trial's report")
    .argument('<trial-dir>', 'RESULTS_DIR/RUN_ID/trials/TASK/ARM/N')
    .action(lazily(() => import('./commands/show.js')));

  withAuditFlags(program.command('audit'))
    .description('give your own verdict on a trial, or list those of a run that need a look')
    .action(lazily(() => import('./commands/audit.js')));

  withRegradeFlags(program.command('regrade'))
    .description('grade a stored run again from its changes; start no agent')
    .action(lazily(() => import('./commands/regrade.js')));

  withSnapshotUpdateFlags(program.command('snapshot').description("work on the tasks' baselines").command('update'))
    .description('accept what a stored run produced as the baselines; start no agent')
    .action(lazily(() => import('./commands/snapshot-update.js')));

  withOutputFlags(program.command('config'))
    .description("show the project's settings and where each was set")
    .action(lazily(() => import('./commands/config.js')));

  withOutputFlags(
    program.command('doctor').option('--verify', 'prove each contract on the installed program; needs no key'),
  )
    .description('show which harnesses are installed, and whether they keep their contracts')
    .argument('[harness...]', 'only these harnesses (default: all)')
    .action(lazily(() => import('./commands/doctor.js')));

  return program;
}
