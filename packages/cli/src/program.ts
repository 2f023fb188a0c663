// `bench --help` loads whatever this file imports, so each command's action is imported only when it is called.

import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { declareAudit } from './commands/audit/flags.js';
import { declareCache } from './commands/cache/flags.js';
import { declareCheck } from './commands/check/flags.js';
import { declareCompare } from './commands/compare/flags.js';
import { declareConfig } from './commands/config/flags.js';
import { declareDoctor } from './commands/doctor/flags.js';
import { declareExport } from './commands/export/flags.js';
import { declareHistorySync } from './commands/history-sync/flags.js';
import { declareImport } from './commands/import/flags.js';
import { declareInit } from './commands/init/flags.js';
import { declareList } from './commands/list/flags.js';
import { declareMine } from './commands/mine/flags.js';
import { declareRegrade } from './commands/regrade/flags.js';
import { declareReport } from './commands/report/flags.js';
import { declarePlan, declareRun } from './commands/run/flags.js';
import { declareRuns } from './commands/runs/flags.js';
import { declareShow } from './commands/show/flags.js';
import { declareSnapshotUpdate } from './commands/snapshot-update/flags.js';
import { declareTrends } from './commands/trends/flags.js';
import { declareView } from './commands/view/flags.js';
import { declareWorker } from './commands/worker/flags.js';
import { refuseRepeats } from './flags/repeats.js';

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
    .showHelpAfterError('(add --help to see what it takes)')
    .addHelpText('after', EPILOGUE)
    .exitOverride();

  program.commandsGroup('Write tasks:');
  declareInit(program).action(lazily(() => import('./commands/init/action.js')));
  declareMine(program).action(lazily(() => import('./commands/mine/action.js')));
  declareImport(program).action(lazily(() => import('./commands/import/action.js')));
  declareCheck(program).action(lazily(() => import('./commands/check/action.js')));
  declareList(program).action(lazily(() => import('./commands/list/action.js')));

  program.commandsGroup('Run them:');
  declarePlan(program).action(lazily(() => import('./commands/plan/action.js')));
  declareRun(program).action(lazily(() => import('./commands/run/action.js')));
  declareRegrade(program).action(lazily(() => import('./commands/regrade/action.js')));
  declareWorker(program).action(lazily(() => import('./commands/worker/action.js')));

  program.commandsGroup('Read the results:');
  declareView(program).action(lazily(() => import('./commands/view/action.js')));
  declareRuns(program).action(lazily(() => import('./commands/runs/action.js')));
  declareShow(program).action(lazily(() => import('./commands/show/action.js')));
  declareReport(program).action(lazily(() => import('./commands/report/action.js')));
  declareCompare(program).action(lazily(() => import('./commands/compare/action.js')));
  declareTrends(program).action(lazily(() => import('./commands/trends/action.js')));

  program.commandsGroup('Keep and share the results:');
  declareAudit(program).action(lazily(() => import('./commands/audit/action.js')));
  declareSnapshotUpdate(program).action(lazily(() => import('./commands/snapshot-update/action.js')));
  declareExport(program).action(lazily(() => import('./commands/export/action.js')));
  declareHistorySync(program).action(lazily(() => import('./commands/history-sync/action.js')));

  program.commandsGroup('Look after the setup:');
  declareDoctor(program).action(lazily(() => import('./commands/doctor/action.js')));
  declareConfig(program).action(lazily(() => import('./commands/config/action.js')));
  declareCache(program).action(lazily(() => import('./commands/cache/action.js')));
  program.helpCommand('help [command]', "print a command's help");

  refuseRepeats(program);
  return program;
}

/** A command's `action` takes its arguments and flags, and gives the exit code. */
function lazily<Args extends unknown[]>(load: () => Promise<{ action(...args: Args): number | Promise<number> }>) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await (await load()).action(...args);
  };
}
