import { resolve } from 'node:path';
import { containerOf } from '../../plan/settings/sandbox.js';
import type { CommandOptions, CommandResult } from '../../spec/spi/evaluator.js';
import { messageOf } from '../../system/errors.js';
import { obstacleToStart } from '../../system/processes/startable.js';
import { Tail } from '../../system/text/tail.js';
import { cleanEnvironment } from '../context/environment.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';

const OUTPUT_KEPT_BYTES = 2 ** 20;

/** Runs a task's command in the workspace, with none of the agent's keys. Its output is not redacted. */
export async function runCommand(
  trial: Trial,
  words: readonly string[],
  options: CommandOptions,
): Promise<CommandResult> {
  const { task, folders, sandbox, signal } = trial;
  const filled = words.map((word) => fillPlaceholders(trial, word));
  const [command = '', ...args] = [...(options.through ?? []), ...filled];
  const network = trial.network.forCommand(trial);
  const cwd = options.cwd ?? folders.workspace;
  const env = { ...cleanEnvironment(trial), ...network.env, ...options.env };
  const stdout = new Tail(OUTPUT_KEPT_BYTES);
  const stderr = new Tail(OUTPUT_KEPT_BYTES);
  const couldNotStart = (cause: unknown): never => {
    throw new Error(`${command} could not start (${messageOf(cause)})`, { cause });
  };
  const child = await sandbox
    .start(
      {
        command,
        args,
        cwd,
        env,
        exits: network.exits,
        fresh:
          options.fresh &&
          Object.fromEntries(
            Object.entries(options.fresh).map(([path, folder]) => [path, folder && resolve(task.dir, folder)]),
          ),
        onStdout: (chunk) => stdout.push(chunk),
        onStderr: (chunk) => stderr.push(chunk),
      },
      'grader',
    )
    .catch(couldNotStart);

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    child.terminate();
  }, options.timeoutSeconds * 1000);
  signal.addEventListener('abort', child.terminate);
  if (signal.aborted) child.terminate();
  child.stdin.end(options.stdin);
  try {
    const { code } = await child.finished.catch(couldNotStart);
    signal.throwIfAborted();
    // A shell says only "not found", also of a script whose first line ends in a carriage return.
    if (options.through && (code === 126 || code === 127) && !containerOf(task.sandbox)) {
      stderr.push(Buffer.from(obstacleToStart(filled[0] ?? '', { cwd, PATH: env.PATH }) ?? ''));
    }
    // Evaluators know the trial's folders by their paths on this machine.
    return { exitCode: code, timedOut, stdout: sandbox.outside(stdout.text()), stderr: sandbox.outside(stderr.text()) };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', child.terminate);
  }
}
