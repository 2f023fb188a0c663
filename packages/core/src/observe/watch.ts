import { join } from 'node:path';
import type { Tracer } from '../launch/process.js';
import { FORMAT_VERSION } from '../records/format.js';
import { openLog } from '../records/log.js';
import type { Launch } from '../spi/harness.js';
import { fillPlaceholders } from '../trial/placeholders.js';
import type { Trial } from '../trial/trial.js';
import { realPath } from '../workspace/files.js';
import { type Observation, Observer } from './observer.js';
import { keepObservation } from './reads.js';
import { straceCommand } from './strace.js';

export interface Watch {
  tracer: Tracer;
  /** Once the agent has gone: hands what was seen to the audit, and stores it. */
  close(): void;
}

export function watchAgent(
  trial: Trial,
  { strace, program, launch, env }: { strace: string; program: string; launch: Launch; env: Record<string, string> },
): Watch {
  const { workspace, home, temp } = trial.folders;
  const observer = new Observer(
    {
      program,
      args: launch.args,
      env: { ...env, ...launch.env },
      workspace: realPath(workspace),
      writable: [workspace, home, temp].map(realPath),
      helpers: launch.helpers,
      named: launch.readable ?? [],
      commands: (trial.task.policy.commands ?? []).map((words) => words.map((word) => fillPlaceholders(trial, word))),
    },
    (text) => trial.host.redactor.text(text),
  );
  return {
    tracer: {
      command: (variables) => straceCommand(strace, variables),
      onStart: (pid) => observer.begin(pid),
      onTrace: (chunk) => observer.push(chunk),
    },
    close() {
      const observation = observer.end();
      keepObservation(trial, observation);
      store(trial, observation);
    },
  };
}

function store({ dir, host }: Trial, { reads, gap }: Observation): void {
  const log = openLog(join(dir, 'syscalls.jsonl'));
  try {
    for (const entry of gap ? [{ gap }, ...reads] : reads) {
      log.write(`${JSON.stringify({ format_version: FORMAT_VERSION, ...host.redactor.data(entry) })}\n`);
    }
  } finally {
    log.close();
  }
}
