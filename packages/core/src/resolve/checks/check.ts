import type { HarnessContract } from '../../contract/contract.js';
import type { Harness } from '../../spi/harness.js';
import type { GivenAgent } from '../agent.js';
import type { ResolvedTask } from '../resolved.js';
import type { Scope } from '../scope.js';

/** A task's final values, and the harness that is to honour them. */
export interface Candidate {
  task: ResolvedTask;
  /** The `agent` settings as they were written. */
  given: GivenAgent;
  harness: Harness;
  /** The contract that holds under the task's options. */
  contract: HarnessContract;
  /** When they are not, the harness's own functions cannot be asked. */
  optionsSound: boolean;
  runsAgent: boolean;
}

/** Reports what it finds wrong to the scope. */
export type Check = (scope: Scope, candidate: Candidate) => void;

/** An empty list restricts nothing, and counts as unset. */
export function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined;
}

/** What to write instead of a setting that the chosen harness cannot honour. */
export function removeOrSwitch(scope: Scope, chosen: Harness, honours: (harness: Harness) => boolean): string {
  const others = [...scope.resolution.registry.harnesses.values()].filter(
    (other) => other !== chosen && honours(other),
  );
  if (others.length === 0) return 'remove it';
  const names = others.map(({ name }) => name).join(', ');
  return `remove it, move it under defaults.agent.by_harness, or use a harness that honours it: ${names}`;
}
