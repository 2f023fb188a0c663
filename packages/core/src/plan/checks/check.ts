import type { Contract } from '../../spec/contract/contract.js';
import type { Harness } from '../../spec/spi/harness.js';
import type { Scope } from '../scope/scope.js';
import type { GivenAgent } from '../settings/agent.js';
import type { ResolvedTask } from '../settings/resolved.js';

/** A task's final values, and the harness that is to honour them. */
interface Candidate {
  task: ResolvedTask;
  /** The `agent` settings as they were written. */
  given: GivenAgent;
  harness: Harness;
  /** The contract that holds under the task's options. */
  contract: Contract;
  /** When they are not, the harness's own functions cannot be asked. */
  optionsSound: boolean;
  runsAgent: boolean;
}

/** Reports what it finds wrong to the scope. */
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
