import { counted, duration } from '@bench/core/figures';
import type { WorkerObserver } from '@bench/queue';
import { oneLine } from '../../terminal/format.js';
import { keepNames, stderr, warn } from '../../terminal/output.js';
import { paintOutcome, reasonOf } from '../../views/outcome.js';

const STATE_WIDTH = 'cancelled'.length;
const { colors } = stderr;

/** A worker's log: a line on stderr as each trial starts and ends. */
export function workerLog(about: { queue: string; harnesses: string[]; concurrency: number }): WorkerObserver {
  const line = (state: string, { run, label }: { run: string; label: string }, ...remarks: string[]): void =>
    stderr.print([[state, oneLine(`${run} ${label}`), colors.dim(oneLine(remarks.join(' ')))].join(' ').trimEnd()]);
  return {
    ready(name) {
      stderr.print([
        colors.bold(`Worker ${name} is ready for ${counted(about.concurrency, 'trial')} at a time from ${about.queue}`),
        `Harnesses: ${about.harnesses.join(', ')}`,
      ]);
    },
    trialStarted(ticket) {
      keepNames([ticket.run, ...ticket.label.split('/')]);
      line(colors.cyan('started'.padEnd(STATE_WIDTH)), ticket);
    },
    trialEnded(ticket, ending) {
      if (ending.kind !== 'finished')
        return line(colors.yellow(ending.kind.padEnd(STATE_WIDTH)), ticket, ending.reason);
      const { outcome, metrics } = ending.result;
      const state = paintOutcome(outcome, colors, outcome.padEnd(STATE_WIDTH));
      line(state, ticket, duration(metrics.duration_ms), reasonOf(ending.result));
    },
    warning: warn,
  };
}
