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
