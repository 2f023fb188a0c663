// Measures what the queue costs and how it scales, on a Valkey of its own. docs/workers.md has the method.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { finishedTrials, readRunRecord, resultSchema } from '@bench/core/records';
import { Coordinator, Link, packPlan, parseAddress, work } from '@bench/queue';
import { runPlan } from '@bench/runner';
import { Command, Option } from 'commander';
import { execa, type ResultPromise } from 'execa';
import { z } from 'zod';
import { count, positiveNumber } from '../packages/cli/src/flags/values.js';
import { openProject } from '../packages/cli/src/project/project.js';
import { loadRegistry } from '../packages/cli/src/project/registry.js';
import { invocationOf } from '../packages/cli/src/runs/invocation.js';
import { prepareRun } from '../packages/cli/src/runs/prepare.js';

const BENCH = join(import.meta.dirname, 'bench');
const SLOTS = 2;
/** The coordination test spreads its trials over this many tasks, since one task takes at most 10,000 trials. */
const TASKS = 50;
const SHARED = { version: 'measured', leaseMs: 30_000 };

const sizes = new Command()
  .option('--trials <n>', 'for coordination', count, 50_000)
  .option('--whole-trials <n>', 'for overhead', count, 1000)
  .option('--workers <n,n>', 'for scaling', (list) => list.split(',').map(count), [1, 2, 4, 8])
  .option('--trials-per-worker <n>', 'for scaling', count, 20)
  .option('--sleep-seconds <n>', 'for scaling', positiveNumber, 1)
  .addOption(new Option('--stand-in <url>').hideHelp())
  .parse()
  .opts<{
    trials: number;
    wholeTrials: number;
    workers: number[];
    trialsPerWorker: number;
    sleepSeconds: number;
    standIn?: string;
  }>();

const secondsSince = (start: number): number => (performance.now() - start) / 1000;
const resultIn = (evidence: Buffer) => resultSchema.parse(JSON.parse(String(evidence)));

function projectOf(scratch: string, script: string, tasks = 1): string {
  const dir = mkdtempSync(join(scratch, 'project-'));
  const agent = { harness: 'command', options: { run: ['sh', '-c', script] } };
  const evaluation = [{ name: 'answer_contains', params: { text: 'yes' } }];
  for (const id of Array.from({ length: tasks }, (_, index) => `task-${index}`)) {
    const task = { id, prompt: 'Say yes.', sandbox: 'none', agent, evaluation };
    writeFileSync(join(dir, `${id}.task.yaml`), JSON.stringify(task));
  }
  return dir;
}

/** Runs `measure` once each process has printed `ready`, and ends the processes afterwards. */
async function withProcesses<Result>(children: ResultPromise[], ready: string, measure: () => Promise<Result>) {
  const isReady = (child: ResultPromise) =>
    new Promise((resolve, reject) => {
      child.all?.on('data', (chunk) => String(chunk).includes(ready) && resolve(undefined));
      child.catch(reject);
    });
  try {
    await Promise.all(children.map(isReady));
    return await measure();
  } finally {
    for (const child of children) child.kill();
    await Promise.allSettled(children);
  }
}

function withWorkers<Result>(scratch: string, url: string, workers: number, measure: () => Promise<Result>) {
  const args = ['worker', '--queue', url, '--harness', 'command', '--concurrency', String(SLOTS)];
  const start = () => execa(BENCH, args, { cwd: mkdtempSync(join(scratch, 'worker-')), all: true, buffer: false });
  return withProcesses(Array.from({ length: workers }, start), 'is ready', measure);
}

/** Times one `bench run`. It throws unless every trial passes. */
async function timeRun(cwd: string, trials: number, ...args: string[]) {
  const start = performance.now();
  const { stdout } = await execa(BENCH, ['run', '--json', '--trials', String(trials), ...args], { cwd });
  const seconds = secondsSince(start);
  const runDir = z.object({ run_dir: z.string() }).parse(JSON.parse(stdout)).run_dir;
  return { seconds, results: [...finishedTrials(runDir, readRunRecord(runDir))].map(({ result }) => result) };
}

/** A worker that answers every trial at once, with the result that it is given on stdin. */
async function standIn(url: string): Promise<void> {
  const evidence = readFileSync(0);
  const result = resultIn(evidence);
  const project = openProject();
  const never = new AbortController().signal;
  await work(await Link.open(parseAddress(url, {})), {
    ...SHARED,
    project,
    harnesses: ['command'],
    concurrency: 8,
    registry: () => loadRegistry(project),
    mockLlm: () => Promise.reject(new Error('A stand-in has no model')),
    taskRunner: { run: async () => ({ result, evidence }), close: async () => {} },
    draining: never,
    stopping: never,
    observer: { ready: () => console.log('ready'), trialStarted() {}, trialEnded() {}, warning: console.error },
  });
}

async function measureCoordination(scratch: string, url: string, sample: string): Promise<void> {
  const flags = { trials: Math.ceil(sizes.trials / TASKS), queue: url };
  const trials = flags.trials * TASKS;
  const request = { cwd: projectOf(scratch, 'echo yes', TASKS), env: process.env, paths: [], flags };
  const prepared = await prepareRun(request);
  const { plan, context, project } = prepared;
  const link = await Link.open(parseAddress(url, {}));
  const packedPlan = await packPlan(plan.tasks, context, project);
  const unpack = async (evidence: Buffer) => ({ result: resultIn(evidence), leftOut: [] });
  const executor = new Coordinator(link, {
    ...SHARED,
    context,
    packedPlan,
    unpack,
    waitMs: 10_000,
    warn: console.error,
  });
  const args = [...process.execArgv, import.meta.filename, '--stand-in', url];
  const start = () => execa(process.execPath, args, { input: sample, all: true });
  const runDir = mkdtempSync(join(scratch, 'run-'));
  let finished = 0;
  const observers = [{ trialFinished: () => void finished++ }];
  try {
    await withProcesses([start(), start()], 'ready', async () => {
      const [since, cpuBefore] = [performance.now(), process.cpuUsage()];
      await runPlan({ ...prepared, runDir, invocation: invocationOf(request, plan, runDir), executor, observers });
      const seconds = secondsSince(since);
      if (finished !== trials) throw new Error(`${finished} of ${trials} trials finished`);
      const { user, system } = process.cpuUsage(cpuBefore);
      const serverPeak = /used_memory_peak_human:(\S+)/.exec(await link.commands.info('memory'))?.[1];
      console.log(
        `Coordination: ${trials} trials in ${seconds.toFixed(1)} s, ${((1000 * seconds) / trials).toFixed(2)} ms each.`,
        `Coordinator: ${((user + system) / 1000 / trials).toFixed(2)} ms of CPU a trial,`,
        `${Math.round(process.resourceUsage().maxRSS / 1024)} MiB at its peak. Valkey: ${serverPeak} at its peak.`,
      );
    });
  } finally {
    packedPlan.close();
    await executor.close();
    link.close();
  }
}

/** @returns a trial's result, as it is stored */
async function measureOverhead(scratch: string, url: string): Promise<string> {
  const trials = sizes.wholeTrials;
  const cwd = projectOf(scratch, 'echo yes');
  const local = await timeRun(cwd, trials, '--concurrency', String(SLOTS));
  const queued = await withWorkers(scratch, url, 1, () => timeRun(cwd, trials, '--queue', url));
  console.log(
    `Overhead: ${trials} whole trials in ${local.seconds.toFixed(1)} s locally and ${queued.seconds.toFixed(1)} s queued,`,
    `${((1000 * (queued.seconds - local.seconds)) / trials).toFixed(1)} ms more for each.`,
  );
  return JSON.stringify(queued.results[0], null, 2);
}

async function measureScaling(scratch: string, url: string): Promise<void> {
  const cwd = projectOf(scratch, `sleep ${sizes.sleepSeconds}; echo yes`);
  for (const workers of sizes.workers) {
    const trials = workers * sizes.trialsPerWorker;
    const { results } = await withWorkers(scratch, url, workers, () => timeRun(cwd, trials, '--queue', url));
    const times = results.flatMap(({ started_at, finished_at }) => [Date.parse(started_at), Date.parse(finished_at)]);
    const rate = (1000 * trials) / (Math.max(...times) - Math.min(...times));
    const share = Math.round((100 * rate * sizes.sleepSeconds) / (workers * SLOTS));
    console.log(`Scaling, ${workers} × ${SLOTS} at a time: ${rate.toFixed(2)} trials/s, ${share}% of the ideal.`);
  }
}

async function measure(): Promise<void> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = z.object({ port: z.number() }).parse(probe.address());
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  const scratch = mkdtempSync(join(tmpdir(), 'bench-measure-'));
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
  console.log(`${machine}, load ${loadavg()[0]?.toFixed(1)}`);
  try {
    await withProcesses([execa('valkey-server', args, { cwd: scratch, all: true })], 'Ready to accept', async () => {
      await measureCoordination(scratch, url, await measureOverhead(scratch, url));
      await measureScaling(scratch, url);
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await (sizes.standIn ? standIn(sizes.standIn) : measure());
