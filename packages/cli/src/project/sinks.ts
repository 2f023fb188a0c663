import { type ConfiguredSink, type Project, resolveSinks } from '@bench/core/plan';
import { Redactor, secretVariables } from '@bench/core/records';
import type { HistoryRun, SinkContext } from '@bench/core/spi';
import { BenchError, leafPaths, messageOf, valueAt } from '@bench/core/system';
import { interruptible } from '../terminal/interrupt.js';
import { loadRegistry } from './registry.js';

/** Runs are sent whole, in batches of about this many entries, so that one time limit suits a history of any length. */
const BATCH_ENTRIES = 1000;
const EXIT_POLL_MS = 1000;

/** A sink's call that the user cut short. */
export class SinkInterrupted extends BenchError {}

export async function sinksOf(project: Project): Promise<ConfiguredSink[]> {
  return resolveSinks(project, await loadRegistry(project));
}

/** @throws BenchError naming the sink */
export async function sendRuns(project: Project, target: ConfiguredSink, runs: readonly HistoryRun[]): Promise<void> {
  let batch: HistoryRun[] = [];
  let size = 0;
  for (const run of runs) {
    batch.push(run);
    size += run.entries.length;
    if (size < BATCH_ENTRIES && run !== runs.at(-1)) continue;
    await callSink(project, target, (context) => target.sink.write(batch, context));
    batch = [];
    size = 0;
  }
}

/**
 * One call, under the time limit.
 * @throws BenchError naming the sink
 */
export function callSink<Answer>(
  project: Project,
  { sink, options }: ConfiguredSink,
  call: (context: SinkContext) => Promise<Answer>,
): Promise<Answer> {
  const seconds = project.settings.history.sink_timeout_seconds;
  return interruptible(async (interrupt) => {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => controller.abort(), seconds * 1000);
    interrupt.addEventListener('abort', () => controller.abort());
    try {
      return await new Promise<Answer>((resolve, reject) => {
        signal.addEventListener('abort', reject);
        Promise.resolve(call({ options, env: project.env, signal })).then(resolve, reject);
      });
    } catch (cause) {
      exitWhenDone();
      const subject = `The history sink "${sink.name}"`;
      if (interrupt.aborted) throw new SinkInterrupted(`${subject} was interrupted`);
      if (signal.aborted)
        throw new BenchError(`${subject} gave no answer in ${seconds} s (history.sink_timeout_seconds)`);
      throw new BenchError(`${subject} failed: ${redactorFor(project, options).text(messageOf(cause))}`);
    } finally {
      clearTimeout(timer);
    }
  });
}

/** A variable that a sink's options name is taken for a secret. */
function redactorFor({ env }: Project, options: unknown): Redactor {
  const named = leafPaths({ options }).map((path) => String(valueAt({ options }, path)));
  return new Redactor(secretVariables(env, named));
}

/** A sink that failed may have left a connection open, which would keep bench from ending. */
function exitWhenDone(): void {
  setInterval(() => {
    if (process.exitCode !== undefined) process.stdout.write('', () => process.exit());
  }, EXIT_POLL_MS).unref();
}
