import type { CellVerdict } from '@bench/conformance';
import { dialectOf, mergeValues, type Project } from '@bench/core/plan';
import { type Harness, z } from '@bench/core/spi';
import { inspectProgram, valueAt } from '@bench/core/system';

/** What `doctor` found out about one harness. */
export interface Diagnosis {
  name: string;
  /** `per_task`: it has no program of its own, or none until a task gives it options. */
  status: 'installed' | 'missing' | 'per_task';
  path: string | null;
  version: string | null;
  tested_version: string | null;
  /** Null when either version is unknown. */
  tested: boolean | null;
  /** Why it is not installed, and what to do about that. */
  reason: string | null;
  fix: string | null;
  /** Null unless it was verified. */
  cells: CellVerdict[] | null;
}

/** The `agent.options` that the project's defaults give this harness, since they may say where its program is. */
export function projectOptions({ defaults }: Project, { name }: Harness): Record<string, unknown> {
  const common = mergeValues(defaults.filter(({ harness }) => !harness).map(({ values }) => values));
  const isDefault = valueAt(common, ['agent', 'harness']) === name;
  const layers = defaults.filter(({ harness }) => (harness ? harness === name : isDefault));
  const options = valueAt(mergeValues(layers.map(({ values }) => values)), ['agent', 'options']);
  return z.record(z.string(), z.unknown()).parse(options ?? {});
}

/** Finds the harness's program and asks for its version. It starts no agent. */
export async function diagnose(project: Project, harness: Harness): Promise<Diagnosis> {
  const { name } = harness;
  const unknown = { path: null, version: null, tested_version: null, tested: null, reason: null, fix: null };
  const base: Diagnosis = { name, status: 'per_task', ...unknown, cells: null };
  const options = harness.options.safeParse(projectOptions(project, harness));
  if (!options.success) {
    const keys = options.error.issues.flatMap((issue) => ('keys' in issue ? issue.keys : issue.path.slice(0, 1)));
    return { ...base, reason: `depends on agent.options: ${[...new Set(keys)].map(String).join(', ')}` };
  }
  // A harness with required options and no mock dialect runs a program that each task chooses, perhaps in its folder.
  if (!dialectOf(harness, options.data) && !harness.options.safeParse({}).success) {
    return { ...base, reason: 'depends on agent.options' };
  }
  const program = harness.program({ harness: name, options: options.data }, project.dir);
  if (!program) return { ...base, reason: 'needs no program' };

  const tested_version = program.testedVersion ?? null;
  const installation = await inspectProgram(program, project.env);
  if (!installation.found) {
    return { ...base, status: 'missing', tested_version, reason: installation.reason, fix: program.install };
  }
  const { path, version } = installation;
  const tested = version && tested_version ? version === tested_version : null;
  return { ...base, status: 'installed', path, version, tested_version, tested };
}
