import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { Plan } from '@bench/core/plan';
import { type Invocation, Redactor, type RunRecord, secretVariables } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { Command } from 'commander';
import { type RunFlags, withRunFlags } from '../flags/flags.js';
import { openProject } from '../project/project.js';
import { HISTORY, openRun } from '../project/stored-results.js';

/** The arguments and flags of `run`, with its working folder and environment. */
export interface Request {
  cwd: string;
  env: NodeJS.ProcessEnv;
  paths: string[];
  flags: RunFlags;
  /** The ids of a stored run's tasks, when it is that run's request. */
  storedTasks?: string[];
}

/** Flags that may change on `--resume`. The others define what is measured. */
const EXECUTION_FLAGS = [
  'concurrency',
  'modelConcurrency',
  'queue',
  'stallSeconds',
  'waitSeconds',
  'retries',
  'budgetUsd',
  'workspacesDir',
  'keepWorkspaces',
  'serverPort',
  'serverUrl',
  'baseline',
  'maxCostIncrease',
  'reuse',
];
const EXECUTION_VARIABLES = ['BENCH_CONCURRENCY', 'BENCH_RETRIES', 'BENCH_BUDGET_USD', 'BENCH_WORKSPACES_DIR'];
const MEASURED_VARIABLES = ['BENCH_HARNESS', 'BENCH_MODEL', 'BENCH_VARIANT', 'BENCH_TIMEOUT_SECONDS'];
const UNSTORED_FLAGS = ['json', 'format', 'output', 'resultsDir', 'resume', 'rerunChanged'];

/** What the redactor writes for a secret: `[redacted:NAME]`, or other digits for a secret of digits alone. */
const MARKER = /\[redacted:(\w+)[\w:]*\]|9999[89]\d{9}/g;

const runFlagParser = (): Command => withRunFlags(new Command()).exitOverride();

/** What the command line asks for, or with `--resume` or `--replay` what the stored run did. */
export function requestOf(paths: string[], flags: RunFlags): Request {
  const given = { cwd: process.cwd(), env: process.env, paths, flags };
  if (flags.resume) return resumedRequest(resolve(flags.resume), given);
  if (flags.rerunChanged) throw new BenchError('--rerun-changed needs --resume RUN_DIR');
  if (flags.replay) return replayRequest(resolve(flags.replay), given);
  if (!flags.queue && (flags.stallSeconds || flags.waitSeconds)) {
    throw new BenchError('--stall-seconds and --wait-seconds need --queue URL');
  }
  return given;
}

export function invocationOf(request: Request, plan: Plan, runDir: string): Invocation {
  const { cwd, env } = request;
  const variables = [...EXECUTION_VARIABLES, ...MEASURED_VARIABLES].flatMap((name) => {
    const value = env[name];
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    cwd,
    cwd_from_run: relative(runDir, cwd),
    landmark: portable(cwd, plan.tasks[0]?.file ?? '.'),
    args: [...flagWords(request.flags, cwd), '--', ...request.paths.map((path) => portable(cwd, path))],
    variables: Object.fromEntries(variables),
  };
}

/** The current path of the folder that a run was started in, or its recorded path when it is not found. */
export function startingFolder(runDir: string, { cwd, cwd_from_run, landmark }: Invocation): string {
  const moved = resolve(runDir, cwd_from_run);
  // The landmark is a task file. An absolute one exists from any folder, so it cannot show that the folder moved.
  const places = [...(isAbsolute(landmark) ? [cwd, moved] : [moved, cwd]), process.cwd()];
  return places.find((place) => existsSync(place) && existsSync(resolve(place, landmark))) ?? cwd;
}

/** The request that a run began with. */
function storedRequest(runDir: string, { invocation }: RunRecord, given: Request): Request {
  if (!invocation) throw new BenchError(`${runDir} does not record how it was started`);
  const cwd = startingFolder(runDir, invocation);
  if (!existsSync(cwd)) {
    throw new BenchError(
      `The run was started in ${cwd}, which is gone. Give this command in the folder that now holds ${invocation.landmark}.`,
    );
  }

  const restore = restorer(openProject({ cwd, env: given.env }).env);
  const env = { ...given.env };
  for (const name of MEASURED_VARIABLES) delete env[name];
  for (const [name, value] of Object.entries(invocation.variables)) env[name] ??= restore(value);
  const command = runFlagParser().parse(invocation.args.map(restore), { from: 'user' });
  return { cwd, env, paths: command.args, flags: command.opts<RunFlags>() };
}

/** A stored run's request, under the flags of the current command. A `-D` adds to the stored ones. */
function replayRequest(runDir: string, given: Request): Request {
  const run = openRun(runDir);
  if (given.flags.mockLlm && !run.mock)
    throw new BenchError(`Run ${run.run_id} was not scripted. Leave --mock-llm out.`);
  const stored = storedRequest(runDir, run, given);
  const { queue, stallSeconds, waitSeconds, baseline, maxCostIncrease, reuse, untilDecided, seed, ...kept } =
    stored.flags;
  const here = (path: string | undefined): string | undefined => path && resolve(given.cwd, path);
  const { workspacesDir, resultsDir, define = [] } = given.flags;
  const located = {
    ...given.flags,
    ...withFiles(given.flags, (path) => resolve(given.cwd, path)),
    workspacesDir: here(workspacesDir),
  };
  return {
    ...stored,
    storedTasks: run.tasks.map(({ id }) => id),
    paths: given.paths.length > 0 ? given.paths.map((path) => resolve(given.cwd, path)) : stored.paths,
    flags: {
      ...kept,
      trials: run.trials,
      ...Object.fromEntries(Object.entries(located).filter(([, value]) => value !== undefined)),
      define: [...(kept.define ?? []), ...define],
      resultsDir: here(resultsDir) ?? dirname(runDir),
      replay: runDir,
    },
  };
}

/** A stored run's request, overridden by the execution flags of the current command. */
function resumedRequest(runDir: string, given: Request): Request {
  const run = openRun(runDir);
  const stored = storedRequest(runDir, run, given);
  refuseDifferences(stored, given, run);

  const { workspacesDir, baseline } = given.flags;
  const located = {
    workspacesDir: workspacesDir && resolve(workspacesDir),
    baseline:
      baseline && baseline !== HISTORY && existsSync(baseline.replace(/:[^/:]*$/, '')) ? resolve(baseline) : baseline,
  };
  const execution = Object.entries({ ...given.flags, ...located }).filter(
    ([name, value]) => EXECUTION_FLAGS.includes(name) && value !== undefined,
  );
  // `resultsDir` is the folder that holds the run today, so that a sandbox hides the right one.
  const fixed = { trials: run.trials, resultsDir: dirname(runDir) };
  return {
    ...stored,
    storedTasks: run.tasks.map(({ id }) => id),
    flags: { ...stored.flags, ...Object.fromEntries(execution), ...fixed },
  };
}

/** The first command may be given again with `--resume` added, as long as it asks for the same. */
function refuseDifferences(stored: Request, given: Request, { trials }: RunRecord): void {
  const located = ({ cwd, paths, flags }: Request): string[] => {
    const measured = Object.entries(flags).filter(([name]) => !EXECUTION_FLAGS.includes(name));
    const files = withFiles(flags, (path) => resolve(cwd, path));
    const words = flagWords({ ...Object.fromEntries(measured), ...files }, stored.cwd);
    return [...words, ...paths.map((path) => portable(stored.cwd, resolve(cwd, path)))];
  };
  const known = located({ ...stored, flags: { ...stored.flags, trials } });
  const others = located(given).filter((word) => !known.includes(word));
  if (others.length === 0) return;
  throw new BenchError(
    `A resumed run keeps its tasks and settings, and this one was not started with ${others.join(' ')}. Leave that out, or start a new run.`,
  );
}

/** The flags that name a file, each with its path changed. */
function withFiles({ experiment, instructionBundle, replay }: RunFlags, change: (path: string) => string): RunFlags {
  return {
    experiment: experiment && change(experiment),
    instructionBundle: instructionBundle && change(instructionBundle),
    replay: replay && change(replay),
  };
}

function flagWords(flags: RunFlags, cwd: string): string[] {
  const values = new Map<string, unknown>(
    Object.entries({ ...flags, ...withFiles(flags, (path) => portable(cwd, path)) }),
  );
  return runFlagParser().options.flatMap((option) => {
    const value = values.get(option.attributeName());
    if (value === undefined || option.negate || UNSTORED_FLAGS.includes(option.attributeName())) return [];
    return [value].flat().map((item) => (item === true ? `${option.long}` : `${option.long}=${item}`));
  });
}

/** Makes a path inside the working folder relative, so that it stays valid when the folder moves. */
function portable(cwd: string, path: string): string {
  return isAbsolute(path) && join(path, '/').startsWith(join(cwd, '/')) ? relative(cwd, path) || '.' : path;
}

/** Puts back the values that were redacted from a stored command line. */
function restorer(env: Record<string, string>): (text: string) => string {
  // Any variable may have been a secret when the run began.
  const secrets = [
    ...Object.entries(env).map(([name, value]) => ({ name, value: value.trim() })),
    ...secretVariables(env),
  ];
  return (text) =>
    text.replace(MARKER, (marker, name: string | undefined) => {
      const secret = secrets
        .filter((candidate) => (name ? candidate.name === name && candidate.value : /^\d+$/.test(candidate.value)))
        .find((candidate) => new Redactor([candidate]).text(candidate.value) === marker);
      if (secret || !name) return secret?.value ?? marker;
      const fix = env[name] ? 'It cannot be put back in the form that it had. Start a new run.' : `Set ${name}.`;
      throw new BenchError(`The run's command line held the value of ${name}, which is not stored. ${fix}`);
    });
}
