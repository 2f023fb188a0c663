import { join } from 'node:path';
import { straceCommand } from '../../host/sandbox/strace.js';
import { openLog } from '../../records/store/log.js';
import type { Launch } from '../../spec/spi/harness.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { realPath } from '../../system/files/paths.js';
import type { Tracer } from '../../system/processes/process.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { type Observation, Observer } from './observer.js';

export interface Watch {
  /** For one start of the agent's program. */
  tracerFor(launch: Launch): Tracer;
  /** Stores the observation after the agent exits. The audit uses the return value: an agent could edit the file. */
  close(): Observation;
}

export function watchAgent(
  trial: Trial,
  { strace, program, env }: { strace: string; program: string; env: Record<string, string> },
): Watch {
  const { root, workspace, home, temp } = trial.folders;
  const observers: Observer[] = [];
  return {
    tracerFor(launch) {
      const observer = new Observer(
        {
          program,
          args: launch.args,
          env: { ...env, ...launch.env },
          workspace: realPath(workspace),
          writable: [workspace, home, temp].map(realPath),
          helpers: launch.helpers,
          named: launch.readable ?? [],
          movedRoot: trial.sandbox.inside(root) === root ? undefined : root,
          commands: trial.task.policy.commands.map((words) => words.map((word) => fillPlaceholders(trial, word))),
        },
        (text) => trial.redactor.text(text),
      );
      observers.push(observer);
      return {
        command: (mark) => straceCommand(strace, mark),
        onStart: (pid) => observer.begin(pid),
        onTrace: (chunk) => observer.push(chunk),
      };
    },
    close() {
      const parts = observers.map((observer) => observer.end());
      const observation: Observation = {
        reads: parts.flatMap(({ reads }) => reads),
        gap: parts.find(({ gap }) => gap)?.gap,
        links: new Map(parts.flatMap(({ links }) => [...links])),
        given: new Set(parts.flatMap(({ given }) => [...given])),
      };
      store(trial, observation);
      return observation;
    },
  };
}

function store({ dir, redactor }: Trial, { reads, gap }: Observation): void {
  const log = openLog(join(dir, 'syscalls.jsonl'));
  try {
    for (const entry of gap ? [{ gap }, ...reads] : reads) {
      log.write(`${JSON.stringify({ format_version: FORMAT_VERSION, ...redactor.data(entry) })}\n`);
    }
  } finally {
    log.close();
  }
}
