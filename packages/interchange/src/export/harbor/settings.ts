import type { ResolvedTask } from '@bench/core/plan';
import type { Note } from '../../conversion/conversion.js';
import { type BenchMetadata, benchMetadataSchema } from '../../conversion/harbor-layout.js';

/** The parts of a value that some layer set. A harness's own defaults would be refused under any other harness. */
function asSet(origins: ResolvedTask['origins'], key: string, value: unknown): unknown {
  if (Object.hasOwn(origins, key)) return value;
  if (typeof value !== 'object' || value === null) return undefined;
  const entries = Object.entries(value)
    .map(([name, item]) => [name, asSet(origins, `${key}.${name}`, item)])
    .filter(([, item]) => item !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** `kept`: the settings that Harbor lacks, saved for a later import. `notes`: those, and the settings that are lost. */
export function settingsOf(task: ResolvedTask): { kept: BenchMetadata; notes: Note[] } {
  const { env, endpoint, login_file, plugins, program, project_config, harness, options, ...portable } = task.agent;
  const { timeout_seconds, ...limits } = task.limits;
  const isBeside = JSON.stringify(options ?? {}).includes('{{task_dir}}');
  const agent = isBeside ? portable : { harness, ...portable, options };
  const kept = benchMetadataSchema.parse({
    suite: task.suite,
    agent: asSet(task.origins, 'agent', agent),
    limits: asSet(task.origins, 'limits', limits),
    min_pass_rate: asSet(task.origins, 'min_pass_rate', task.min_pass_rate),
    mock: task.mock,
  });

  const keysOf = (table: 'agent' | 'limits'): string[] =>
    Object.keys(kept[table] ?? {}).map((key) => `${table}.${key}`);
  const unapplied = [
    ...keysOf('agent'),
    ...keysOf('limits'),
    ...(kept.min_pass_rate === undefined ? [] : ['min_pass_rate']),
  ];
  const lost = Object.entries({
    'agent.program': program,
    'agent.project_config': project_config === false,
    'agent.env': env,
    'agent.endpoint': endpoint,
    'agent.login_file': login_file,
    "agent.harness and agent.options, which start a program in the task's folder": isBeside,
    'sandbox.readable': task.sandbox.readable,
    input: task.input !== undefined,
    profile: task.profile,
    instruction_bundle: task.bundle,
    report: task.report,
    heal: task.heal,
    policy: task.policy.root,
    solution_answer: task.solution_answer !== undefined,
  }).flatMap(([name, value]) => (value ? [name] : []));
  const messages = [
    ...(unapplied.length > 0 ? [`${unapplied.join(', ')}: kept in [metadata.bench], which Harbor does not apply`] : []),
    ...lost,
  ];
  return { kept, notes: messages.map((message) => ({ message, grading: false })) };
}
