import { z } from 'zod';
import { cached } from '../../../../system/data/cached.js';
import type { ProbeRecord, TestStatus } from './protocol.js';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string(),
  Test: z.string().optional(),
  Output: z.string().optional(),
});

const STATUSES: Record<string, TestStatus> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

/** Reads the events of `go test -json`. */
export function goRecords(lines: readonly unknown[]): ProbeRecord[] {
  const records: ProbeRecord[] = [{ type: 'launched', runner: 'go test' }];
  const hasRun = new Set<string>();
  const running = new Map<string, Set<string>>();
  const test = (unit: string, name: string, status: TestStatus): void => {
    records.push({ type: 'test', id: `${unit}.${name}`, aliases: [name], names: [unit, ...name.split('/')], status });
  };
  for (const line of lines) {
    const { data } = eventSchema.safeParse(line);
    if (!data) continue;
    const { Action: action, Package: unit, Test: name, Output: output = '' } = data;
    const status = STATUSES[action];
    const open = cached(running, unit, () => new Set<string>());
    if (name) {
      if (action === 'run') open.add(name);
      if (!status) continue;
      open.delete(name);
      hasRun.add(unit);
      test(unit, name, status);
    } else if (output.startsWith('testing: warning: no tests to run')) hasRun.add(unit);
    else if (/\[(build|setup) failed\]/.test(output)) {
      hasRun.add(unit);
      // For a pattern that names no package, or outside a module, `go` reports the pattern.
      if (!/^\.|\.\.\./.test(unit)) records.push({ type: 'unloaded', unit });
    } else if (status && status !== 'skipped') {
      for (const unfinished of open) test(unit, unfinished, 'failed');
      // `go test` reports `ok` for a package whose code exits 0 before its tests, so record it as unfinished.
      if (!hasRun.has(unit) || open.size > 0) records.push({ type: 'begun', unit });
    }
  }
  return records;
}
