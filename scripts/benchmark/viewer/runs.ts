// The runs that the viewer is measured on. They grow from real trials of Pi under the scripted model.
import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type RecordedEvent, readEvents, readResult, readRunRecord, trialDirOf } from '@bench/core/records';
import { execa, type ResultPromise } from 'execa';
import { ROOT, TOOLS } from '../contestant.js';

const [TASKS, ARMS, TRIALS] = [500, 4, 5];
export const TRIAL_COUNT = TASKS * ARMS * TRIALS;
export const STEPS = 2000;

const numbered = (name: string, count: number): string[] => Array.from({ length: count }, (_, n) => `${name}-${n}`);
const linesOf = (events: object[]): string => events.map((event) => `${JSON.stringify(event)}\n`).join('');

export function startBench(cwd: string, args: string[]): ResultPromise<{ reject: false }> {
  const env = { PATH: `${TOOLS}/bin:${process.env.PATH}`, HOME: cwd };
  return execa(join(ROOT, 'scripts/bench'), args, { cwd, env, extendEnv: false, reject: false });
}

/** Runs a task in which Pi calls Bash with each command, into the folder `results`. */
export async function runPi(cwd: string, commands: string[], text: string, results: string): Promise<string> {
  const task = {
    id: 'sample',
    prompt: 'Run the commands.',
    agent: { harness: 'pi' },
    mock: [...commands.map((command) => ({ tool: 'Bash', input: { command } })), { say: 'Done.' }],
    evaluation: [{ name: 'answer_contains', params: { text } }],
  };
  writeFileSync(join(cwd, 'task.yaml'), JSON.stringify(task));
  const flags = ['--mock-llm', '--trials', '1', '--results-dir', results];
  const { exitCode, stderr } = await startBench(cwd, ['run', 'task.yaml', ...flags]);
  if (exitCode !== (text === 'Done' ? 0 : 1)) throw new Error(`Pi's trial did not go as it should:\n${stderr}`);
  return join(cwd, results, readdirSync(join(cwd, results)).sort().at(-1) ?? '');
}

const onlyTrialOf = (runDir: string): string => trialDirOf(runDir, { task_id: 'sample', arm: 'default', trial: 1 });

async function eventsOf(trialDir: string): Promise<RecordedEvent[]> {
  const events: RecordedEvent[] = [];
  for await (const event of readEvents(trialDir)) events.push(event);
  return events;
}

/** Two in three trials are copies of the one that passed. Text that does not compress fills a page's room. */
export async function storeLargeRun(passed: string, failed: string, runDir: string): Promise<void> {
  const run = readRunRecord(passed);
  const sampleOf = async (dir: string) => ({ dir, result: readResult(dir), events: await eventsOf(dir) });
  const [pass, failure] = [await sampleOf(onlyTrialOf(passed)), await sampleOf(onlyTrialOf(failed))];
  const tasks = numbered('task', TASKS).map((id, n) => ({ ...run.tasks[0], id, suite: `suite-${n % 10}` }));
  const arms = numbered('arm', ARMS).map((id) => ({ ...run.arms[0], id }));
  let copies = 0;
  for (const { id: task_id } of tasks) {
    for (const { id: arm } of arms) {
      for (let trial = 1; trial <= TRIALS; trial++) {
        const { dir, result, events } = copies++ % 3 === 0 ? failure : pass;
        const copy = trialDirOf(runDir, { task_id, arm, trial });
        const noise = { type: 'text', at_ms: events.at(-1)?.at_ms, text: randomBytes(1400).toString('base64') };
        mkdirSync(copy, { recursive: true });
        cpSync(join(dir, 'prompt.md'), join(copy, 'prompt.md'));
        writeFileSync(join(copy, 'result.json'), JSON.stringify({ ...result, task_id, arm, trial }, null, 2));
        writeFileSync(join(copy, 'events.jsonl'), linesOf([...events, noise]));
      }
    }
  }
  writeFileSync(join(runDir, 'run.json'), JSON.stringify({ ...run, tasks, arms, trials: TRIALS, fingerprints: {} }));
}

/** A copy of a run of one command, whose trial repeats that step. */
export async function storeLongTrial(source: string, runDir: string): Promise<void> {
  cpSync(source, runDir, { recursive: true });
  const events = await eventsOf(onlyTrialOf(source));
  const step = events.slice(0, events.findIndex(({ type }) => type === 'tool_call') + 1);
  const repeated = Array.from({ length: STEPS }, (_, n) =>
    step.map((event) => ({ ...event, at_ms: n * 1000, ...('ordinal' in event && { ordinal: n + 1 }) })),
  );
  writeFileSync(join(onlyTrialOf(runDir), 'events.jsonl'), linesOf(repeated.flat()));
}
