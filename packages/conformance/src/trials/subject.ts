import { type Contract, contractOf, createRegistry, dialectOf, resolveTask } from '@bench/core/plan';
import type { Harness, MockDialect, Plugin } from '@bench/core/spi';
import { BenchError, type Installation, TaskResolutionError } from '@bench/core/system';

export interface ConformanceOptions {
  /** Which of the plugin's harnesses to prove, when it brings several. */
  harness?: string;
  /** `agent.options` of every probe. The contract that holds under them is the one proven. */
  options?: Record<string, unknown>;
  /** The model to ask for, other than the mock dialect's. Default: that one's name followed by `-probe`. */
  model?: string;
  /** A reasoning effort that the harness does not choose by itself. Default: `low`. */
  variant?: string;
  /** The host's variables, whose PATH finds the program. Default: `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** A folder outside any repository. Default: the system's temporary folder. */
  workspacesDir?: string;
  /** Aborting stops the agent, and the check rejects. */
  signal?: AbortSignal;
}

/** The harness under test. */
export interface Subject extends Omit<ConformanceOptions, 'harness'> {
  harness: Harness;
  contract: Contract;
  dialect: MockDialect | undefined;
  /** Shared by its launches, so that the program is asked for its version once. */
  installations: Map<string, Promise<Installation>>;
}

export function subjectOf(plugin: Plugin, { harness: name, ...given }: ConformanceOptions): Subject {
  const { harnesses } = createRegistry([plugin]);
  const [harness, ...others] = [...harnesses.values()].filter((each) => name === undefined || each.name === name);
  if (!harness || others.length > 0) {
    const names = [...harnesses.keys()].join(', ') || 'none';
    throw new BenchError(`Set "harness" to one of the harnesses that the plugin "${plugin.name}" brings: ${names}`);
  }
  const { agent } = resolveAgent({ harness, options: given.options }, {});
  const [contract, dialect] = [contractOf(harness, agent.options), dialectOf(harness, agent.options)];
  return { ...given, harness, contract, dialect, installations: new Map() };
}

type Configured = Pick<Subject, 'harness' | 'options'>;

function resolveAgent({ harness, options }: Configured, settings: object, ofTask?: object) {
  const task = {
    id: 'conformance',
    prompt: 'Go.',
    agent: { harness: harness.name, options, ...settings },
    evaluation: [{ name: 'answer_contains', params: { text: 'Done.' } }],
    mock: [{ say: 'Done.' }],
    ...ofTask,
  };
  const registry = createRegistry([{ name: harness.name, spiVersion: 1, harnesses: [harness] }]);
  return resolveTask(task, { registry, cwd: process.cwd(), mock: true });
}

/** The keys at which resolution says that the harness cannot honour these settings of `agent`, or of the task. */
export function refusedKeys(subject: Configured, settings: object, ofTask?: object): string[] {
  try {
    resolveAgent(subject, settings, ofTask);
    return [];
  } catch (error) {
    if (!(error instanceof TaskResolutionError)) throw error;
    return error.problems.flatMap(({ kind, key }) => (kind === 'contract' && key ? [key] : []));
  }
}
