import { type Command, InvalidArgumentError } from 'commander';
import { count, text } from './values.js';

/** The default for how many trials a coordinator keeps on the queue or on workers at once. */
export const IN_FLIGHT = 256;
export const STALL_SECONDS = 30;
export const WAIT_SECONDS = 600;

export interface QueueFlags {
  /** False for `--no-queue`. */
  queue?: string | false;
  stallSeconds?: number;
  waitSeconds?: number;
}

export function withQueueFlags(command: Command): Command {
  return (
    command
      .optionsGroup('Workers:')
      // The URL is checked later, since an error from here would quote its password.
      .option('--queue <url>', 'hand the trials to `bench worker` processes, through Valkey or Redis', text)
      .option('--no-queue', 'resume a queued run on this machine')
      .option('--wait-seconds <n>', `how long to wait for a worker or the server (default: ${WAIT_SECONDS})`, count)
      .option('--stall-seconds <n>', `silence after which this run counts as dead (default: ${STALL_SECONDS})`, count)
  );
}

export function parseModelCap(value: string): [model: string, size: number] {
  const [, model, size] = /^\s*(\S.*?)\s*=([^=]+)$/.exec(value) ?? [];
  if (!model || !size) throw new InvalidArgumentError('Write MODEL=N, as in anthropic/claude-sonnet-4-6=8.');
  return [model, count(size)];
}

export function modelCap(value: string, earlier: string[] = []): string[] {
  return [...earlier, parseModelCap(value).join('=')];
}
