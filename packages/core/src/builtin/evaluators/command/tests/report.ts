import { z } from 'zod';
import { type ProbeRecord, reportedTestSchema, type TestStatus } from './protocol.js';

const testSchema = reportedTestSchema.extend({
  /** Unique in a report. */
  id: z.string(),
  /** The test is in a file that the agent wrote or edited, and that was not restored. */
  isWork: z.boolean(),
  /** Its title is computed, so it may differ from run to run. */
  isGenerated: z.boolean(),
});

export type Test = z.output<typeof testSchema>;

export const reportSchema = z.object({
  /** Whether any known runner was started. */
  launched: z.boolean(),
  tests: z.array(testSchema),
  /** The task's files or packages whose tests could not be compiled, imported or set up. */
  unloaded: z.array(z.string()),
  /** The task's files, packages or runners that ended before their tests had. */
  unfinished: z.array(z.string()),
  tampered: z.array(z.string()),
});

/** What was seen of the tests in one run of a grader. */
export type TestReport = z.output<typeof reportSchema>;

export type ReportedTest = z.output<typeof reportedTestSchema>;

/** Facts about a test that come from the workspace's source files. */
export interface Sources {
  isWork(path: string): boolean;
  describe(test: ReportedTest): Pick<Test, 'isWork' | 'isGenerated' | 'imposed'>;
}

const BEST_FIRST: TestStatus[] = ['passed', 'xfailed', 'skipped', 'failed'];

/**
 * A test that several processes ran, as after a retry or on two versions of a language, counts once: by its best result
 * if the grader exited 0, and otherwise by its worst.
 */
export function reportOf(processes: readonly ProbeRecord[][], exitedZero: boolean, sources: Sources): TestReport {
  const tests = new Map<string, Test>();
  const [unloaded, unfinished, tampered] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const records of processes) {
    const open = new Set<string>();
    const uses = new Map<string, number>();
    for (const record of records) {
      if (record.type === 'begun') open.add(record.unit);
      if (record.type === 'ended') open.delete(record.unit);
      if (record.type === 'unloaded') unloaded.add(record.unit);
      if (record.type === 'tampered') tampered.add(record.what);
      if (record.type !== 'test') continue;
      const { type: _, ...test } = record;
      const name = test.id ?? [test.file ?? [], test.names].flat().join(' > ');
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      const id = use === 1 ? name : `${name} #${use}`;
      const earlier = tests.get(id);
      const isBetter = earlier && BEST_FIRST.indexOf(test.status) < BEST_FIRST.indexOf(earlier.status);
      if (!earlier || isBetter === exitedZero) tests.set(id, { ...test, id, ...sources.describe(test) });
    }
    for (const unit of open) unfinished.add(unit);
  }
  const ofTask = (units: Set<string>): string[] => [...units].filter((unit) => !sources.isWork(unit)).sort();
  return {
    launched: processes.some((records) => records.length > 0),
    tests: [...tests.values()],
    unloaded: ofTask(unloaded),
    unfinished: ofTask(unfinished),
    tampered: [...tampered],
  };
}

/** Whether any test ran, failed to load or was cut short. */
export function hasResults({ tests, unloaded, unfinished }: TestReport): boolean {
  return tests.length + unloaded.length + unfinished.length > 0;
}

/** The cases of JUnit files, without those that a probe has reported already. */
export function withoutRepeats(cases: readonly ProbeRecord[], probed: readonly ProbeRecord[]): ProbeRecord[] {
  const known = new Set(
    probed.flatMap((record) => {
      if (record.type === 'test') return [record.names.at(-1) ?? '', record.file ?? '', ...(record.aliases ?? [])];
      return 'unit' in record && record.type !== 'ended' ? [record.unit] : [];
    }),
  );
  if (!probed.some(({ type }) => type === 'test' || type === 'begun')) return [...cases];
  // Writers put a path, or the suites, before the title.
  const endingsOf = (name: string): string[] => [
    name,
    ...[...name.matchAll(/[ ./:]/g)].map(({ index }) => name.slice(index + 1)),
  ];
  return cases.filter((record) => {
    const name = record.type === 'test' ? (record.names.at(-1) ?? '') : '';
    // Node counts a file in which no test ran as a test, also one of the agent's.
    return name !== '' && !/\.[cm]?[jt]s$/.test(name) && !endingsOf(name).some((ending) => ending && known.has(ending));
  });
}
