import { CONTRACT_FIELDS, MODEL_FIELDS } from '../../contract/contract.js';
import type { Harness } from '../../spi/harness.js';
import { report } from '../scope.js';
import { type Check, isSet, removeOrSwitch } from './check.js';

const FIELDS = [...CONTRACT_FIELDS, ...MODEL_FIELDS];

/** Every setting is one that the harness enforces. */
export const checkContract: Check = (scope, { given, harness, contract, runsAgent }) => {
  const mode = given.permission_mode;
  const hasMode = (other: Harness): boolean => mode !== undefined && other.contract.permission_modes.includes(mode);
  for (const [key, value] of Object.entries(given)) {
    if (!isSet(value) || key === 'harness' || key === 'options') continue;
    const field = FIELDS.find((name) => name === (key === 'system_prompt_file' ? 'system_prompt' : key));
    if (runsAgent && (!field || contract[field] === 'enforced')) continue;
    const honours = (other: Harness): boolean =>
      field === 'permission_mode' ? hasMode(other) : field !== undefined && other.contract[field] === 'enforced';
    const when = field && harness.contract[field] === 'enforced' ? ' with these options' : '';
    report(scope, ['agent', key], {
      kind: 'contract',
      message: `the harness "${harness.name}" ${runsAgent ? `does not enforce ${field}${when}` : 'runs no agent, so it takes no agent setting'}`,
      fix: removeOrSwitch(scope, harness, honours),
    });
  }
  if (runsAgent && mode && contract.permission_mode === 'enforced' && !contract.permission_modes.includes(mode)) {
    report(scope, ['agent', 'permission_mode'], {
      kind: 'contract',
      message: `the harness "${harness.name}" does not honour the mode "${mode}"`,
      fix: `write ${contract.permission_modes.join(' or ')}; or ${removeOrSwitch(scope, harness, hasMode)}`,
    });
  }
};
