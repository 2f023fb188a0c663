import { report } from '../scope/scope.js';
import type { Check } from './check.js';

export const checkSandbox: Check = (scope, { task, harness, optionsValid }) => {
  const { name } = task.sandbox;
  if (name === 'auto' || name === 'none' || !optionsValid || !harness.program(task.agent, task.dir)?.remote) return;
  report(scope, ['sandbox'], {
    kind: 'contract',
    message: `under these options the agent of "${harness.name}" runs elsewhere, where "${name}" cannot confine it`,
    fix: 'write sandbox: none, or let bench start the agent',
  });
};

/** The processes of these sandboxes descend from bench's process, so a tracer can follow them. */
export const TRACEABLE_SANDBOXES = ['auto', 'bubblewrap', 'none'];

export const checkObserve: Check = (scope, { task, harness, optionsValid }) => {
  if (task.policy.observe !== 'syscalls') return;
  const refuse = (why: string, instead: string): void =>
    report(scope, ['policy', 'observe'], {
      kind: 'contract',
      message: `system calls cannot be observed ${why}`,
      fix: `${instead}, or set policy.observe to events`,
    });
  if (!TRACEABLE_SANDBOXES.includes(task.sandbox.name)) {
    refuse(`in the sandbox "${task.sandbox.name}"`, 'write sandbox: bubblewrap');
  }
  if (optionsValid && harness.program(task.agent, task.dir)?.remote) {
    refuse(`under these options, since the agent of "${harness.name}" runs elsewhere`, 'let bench start the agent');
  }
};
