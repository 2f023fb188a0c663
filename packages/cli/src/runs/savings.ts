// The flags of `run` that make a decision cheaper: --baseline, --reuse and --until-decided.
import { randomInt } from 'node:crypto';
import { counted } from '@bench/core/figures';
import type { ResolvedTask } from '@bench/core/plan';
import { BenchError, sha256 } from '@bench/core/system';
import { fewestTasksToStop } from '@bench/report';
import { installedVersion, type ReuseSource } from '@bench/runner';
import manifest from '../../package.json' with { type: 'json' };
import { openRun } from '../project/stored-results.js';
import { warn } from '../terminal/output.js';
import { type Baseline, readBaseline } from './baseline.js';
import type { Request } from './invocation.js';
import type { PreparedRun } from './prepare.js';

export interface Savings {
  baseline?: Baseline;
  reuse?: ReuseSource;
  judge?: string;
  /** Set under `--until-decided`. */
  seed?: number;
}

/** Checks the flags and reads the baseline, so that nothing is spent on a run that could not be judged. */
export async function prepareSavings(
  { cwd, flags }: Request,
  prepared: PreparedRun,
  resumedDir?: string,
): Promise<Savings> {
  const { plan, project, mock, resultsDir } = prepared;
  const tasks = [...new Set(plan.tasks.map(({ id }) => id))];
  refuseClashes(flags);
  if (flags.untilDecided) checkUntilDecided(plan.arms, tasks);
  const judge = project.settings.judge && sha256(JSON.stringify(project.settings.judge)).slice(0, 16);
  const candidate = { mock, tasks, arms: plan.arms, started_at: resumedDir && openRun(resumedDir).started_at };
  const scope = { cwd, resultsDir, historyDir: project.settings.history.dir };
  return {
    baseline: flags.baseline ? await readBaseline(flags.baseline, candidate, scope) : undefined,
    reuse: flags.reuse ? { resultsDir, judge, runsOn: await versionCheck(prepared) } : undefined,
    judge,
    seed: flags.untilDecided ? (flags.seed ?? randomInt(1_000_000)) : undefined,
  };
}

function refuseClashes({
  baseline,
  maxCostIncrease,
  reuse,
  untilDecided,
  seed,
  shard,
  replay,
}: Request['flags']): void {
  const clash = [
    maxCostIncrease !== undefined && !baseline && '--max-cost-increase needs --baseline',
    seed !== undefined && !untilDecided && '--seed needs --until-decided',
    untilDecided &&
      baseline &&
      '--until-decided leaves tasks out, and --baseline must see them all. Give one of the two.',
    untilDecided &&
      shard &&
      '--until-decided needs all tasks in one run. Leave --shard out, and use --queue for speed.',
    replay &&
      (baseline || reuse || untilDecided) &&
      'A replay measures nothing new. Leave out --baseline, --reuse and --until-decided.',
  ].find(Boolean);
  if (clash) throw new BenchError(clash);
}

function checkUntilDecided(arms: string[], tasks: string[]): void {
  if (arms.length !== 2) throw new BenchError(`--until-decided compares two arms, and this plan has ${arms.length}.`);
  const fewest = fewestTasksToStop();
  if (tasks.length > fewest) return;
  warn(
    `--until-decided cannot stop before ${fewest} tasks. With ${counted(tasks.length, 'task')} it only widens the interval.`,
  );
}

async function versionCheck({ host, queue }: PreparedRun): Promise<ReuseSource['runsOn']> {
  if (host) return async (task, version) => version === (await installedVersion(host, task));
  const workers = await (await import('@bench/queue')).onlineWorkers(queue, manifest.version);
  return async ({ agent: { harness, program } }: ResolvedTask, version) => {
    // A program that travels with the task is in its fingerprint.
    if (version === null || program?.startsWith('/')) return true;
    const able = workers.filter(({ harnesses }) => harnesses.includes(harness));
    if (able.length > 0) return able.every(({ versions }) => versions?.[harness] === version);
    throw new BenchError(
      `--reuse must know the workers' version of ${harness}, and none of them is online. Start them first.`,
    );
  };
}
