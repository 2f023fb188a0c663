import type { Contract } from '../../spec/contract/contract.js';
import type { Harness } from '../../spec/spi/harness.js';
import type { Scope } from '../scope/scope.js';
import type { GivenAgent } from '../settings/agent.js';
import type { ResolvedTask } from '../settings/resolved.js';

/** A task's resolved settings, and the harness that must honour them. */
interface Candidate {
  task: ResolvedTask;
  /** The `agent` settings as they were written. */
  given: GivenAgent;
  harness: Harness;
  /** The harness's contract under the task's options. */
  contract: Contract;
  /** Whether `agent.options` is valid. If not, the harness's functions must not be called. */
  optionsValid: boolean;
  runsAgent: boolean;
}

/** Checks one task, and reports each problem to the scope. */
export type Check = (scope: Scope, candidate: Candidate) => void;

/** What to write instead of a setting that the chosen harness cannot honour. */
export function removeOrSwitch(scope: Scope, chosen: Harness, honours: (harness: Harness) => boolean): string {
  const others = [...scope.resolution.registry.harnesses.values()].filter(
    (other) => other !== chosen && honours(other),
  );
  if (others.length === 0) return 'remove it';
  const names = others.map(({ name }) => name).join(', ');
  return `remove it, move it under defaults.agent.by_harness, or use a harness that honours it: ${names}`;
}
