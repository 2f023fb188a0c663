import { type Command, Option } from 'commander';
import type { QueueFlags } from './queue.js';
import { IN_FLIGHT, modelCap, withQueueFlags } from './queue.js';
import { count, percentage, port, positiveNumber, repeated, retryCount, seed, shard, text } from './values.js';

export interface OutputFlags {
  json?: boolean;
}

export interface SelectionFlags extends OutputFlags {
  experiment?: string;
  task?: string[];
  suite?: string[];
}

export const REPORT_FORMATS = ['html', 'junit', 'markdown', 'json', 'csv'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface FormatFlags {
  format?: ReportFormat;
  output?: string;
}

export interface RunFlags extends SelectionFlags, FormatFlags, QueueFlags {
  shard?: string;
  define?: string[];
  harness?: string[];
  model?: string[];
  variant?: string[];
  attach?: string;
  instructionProfile?: string;
  instructionBundle?: string;
  trials?: number;
  concurrency?: number;
  /** Each is `MODEL=N`. */
  modelConcurrency?: string[];
  retries?: number;
  budgetUsd?: number;
  timeoutSeconds?: number;
  resultsDir?: string;
  workspacesDir?: string;
  keepWorkspaces?: boolean;
  mockLlm?: boolean;
  heal?: boolean;
  startServer?: boolean;
  serverPort?: number;
  serverUrl?: string;
  replay?: string;
  resume?: string;
  rerunChanged?: boolean;
  baseline?: string;
  /** In percent. */
  maxCostIncrease?: number;
  reuse?: boolean;
  untilDecided?: boolean;
  seed?: number;
}

export function withOutputFlags(command: Command): Command {
  return command.optionsGroup('Output:').option('--json', 'print one JSON document');
}

export function withFormatFlags(command: Command): Command {
  return command
    .optionsGroup('Report:')
    .option('-o, --output <file>', 'write the report to this file (default: stdout, but for html)', text)
    .addOption(new Option('--format <format>', "by default, as the output's extension says").choices(REPORT_FORMATS));
}

export function costGateOption(): Option {
  const help = 'also exit 1 when a trial costs over this many percent more than in the baseline';
  return new Option('--max-cost-increase <percent>', help).argParser(percentage);
}

export function withSelectionFlags(command: Command): Command {
  return command
    .argument('[path...]', "task files, or folders to search (default: the experiment's or project's tasks)")
    .optionsGroup('Tasks:')
    .option('-e, --experiment <file>', 'an experiment file: its tasks, arms and defaults', text)
    .option('--task <id>', 'only this task (repeatable)', repeated)
    .option('--suite <name>', 'only this suite (repeatable)', repeated);
}

/** The flags of `run`. `plan` takes the same ones, so that it can check the exact command that will be run. */
export function withRunFlags(command: Command): Command {
  withSelectionFlags(command)
    .option('--shard <i/n>', 'only part I of N of the tasks, for a CI matrix', shard)
    .optionsGroup('Agent (these override every file):')
    .option('--harness <name>', 'the agent program (repeat it to compare several)', repeated)
    .option('--model <name>', 'the model, as provider/model (repeatable)', repeated)
    .option('--variant <name>', 'the reasoning effort (repeatable)', repeated)
    .option('--attach <url>', 'a running OpenCode server; short for -D agent.options.attach=URL', text)
    .option('--instruction-profile <name>', 'what the agent may read: none, skills or all', text)
    .option('--instruction-bundle <file>', 'the skills to copy for the profiles skills and all', text)
    .option('--timeout-seconds <n>', "the agent's time in one trial (default: 3600)", positiveNumber)
    .option('-D, --define <key=value>', 'any setting, as in -D agent.permission_mode=plan (repeatable)', repeated)
    .optionsGroup('Run:')
    .option('--mock-llm', "play each task's mock steps in place of a model; needs no key")
    .option('--replay <run-dir>', "play a stored run's recorded replies to the real harnesses; needs no key", text)
    .option('--trials <n>', 'trials of each task under each arm (default: 3)', count)
    .option('--concurrency <n>', `trials at a time (default: 2, or ${IN_FLIGHT} with --queue)`, count)
    .option('--model-concurrency <model=n>', 'trials of this model at a time (repeatable)', modelCap)
    .option('--retries <n>', 'further attempts after a transient error (default: 2)', retryCount)
    .option('--heal', 'diagnose and repair a trial that fails; it is reported as healed, not passed')
    .option('--budget-usd <n>', 'halt the run once it has spent this much', positiveNumber)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text)
    .option('--workspaces-dir <dir>', 'where workspaces are made', text)
    .option('--keep-workspaces', "leave each trial's workspace in place")
    .optionsGroup('Decide for less:')
    .option('--baseline <run>', 'exit 1 only when worse than this run, or than `history`', text)
    .addOption(costGateOption())
    .option('--reuse', 'take finished trials of unchanged tasks and arms from earlier runs')
    .option('--until-decided', 'compare two arms on tasks in a random order, and stop once the answer is known')
    .option('--seed <n>', 'the seed of that order (default: a new one)', seed)
    .optionsGroup('Product under test:')
    .option('--start-server', "start the task's server for each trial, and stop it afterwards")
    .option('--server-port <n>', "the server's port", port)
    .option('--server-url <url>', 'a server that is running already', text)
    .optionsGroup('Resume:')
    .option('--resume <run-dir>', "run a stored run's trials that are missing, cancelled or in error", text)
    .option('--rerun-changed', 'in a resumed run, also run again the tasks that have changed');
  return withOutputFlags(withFormatFlags(withQueueFlags(command)));
}
