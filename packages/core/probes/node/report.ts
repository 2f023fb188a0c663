import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { ProbeRecord, ProbeSettings } from '../../src/builtin/evaluators/command/tests/protocol.js';

// Read now, since a test may replace the environment.
const { BENCH_PROBE_DIR: dir = '', BENCH_PROBE_ROOT: root = '' } = process.env;
const recordFile = join(dir, 'records', `${process.hrtime.bigint()}-${process.pid}.jsonl`);

export const probeFile = (name: string): string => join(dir, name);

/** Writes at once, since the process may be ended at any moment. */
export function report(record: ProbeRecord): void {
  appendFileSync(recordFile, `${JSON.stringify(record)}\n`);
}

/** Reports that the task's code starts to run. A runner that this code starts is part of a test, and not reported. */
export function begin(unit: string): void {
  process.env.BENCH_PROBE_NESTED = '1';
  report({ type: 'begun', unit });
}

/** A path relative to the workspace, or the absolute path for a file outside it. */
export function pathOf(file: string): string {
  const path = relative(root, file);
  return path.startsWith('../') ? file : path;
}

/** The absolute paths of the agent's new files, which must not run as tests. Omits any that the grader rewrote. */
export function scratchFiles(): string[] {
  const file = probeFile('settings.json');
  const settings: ProbeSettings = JSON.parse(readFileSync(file, 'utf8'));
  const started = statSync(file).mtimeMs;
  return settings.scratch
    .map((path) => join(root, path))
    .filter((path) => existsSync(path) && statSync(path).ctimeMs <= started);
}
