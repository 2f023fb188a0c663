import { agentLayerSchema } from '../../spec/schema/agent.js';
import type { Harness } from '../../spec/spi/harness.js';
import { type KeyPath, leafPaths, type Mapping, valueAt, without } from '../../system/data/key-path.js';
import { salvage } from '../load/salvage.js';
import { setterOf } from '../scope/merge.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';

const OPTIONS = ['agent', 'options'];

/** Parses `agent.options` with the harness's schema. Undefined when no valid options are left. */
export function resolveOptions(scope: Scope, harness: Harness, given: Mapping): unknown {
  let own: unknown = given;
  for (const path of leafPaths(given)) {
    const key = [...OPTIONS, ...path];
    const owner = valueAt(setterOf(scope.layers, key)?.values, ['agent', 'harness']);
    if (typeof owner !== 'string' || owner === harness.name) continue;
    const name = path.slice(0, 1);
    own = without(own, name);
    report(scope, key, {
      kind: 'contract',
      message: `was set for the harness "${owner}", and the final harness is "${harness.name}"`,
      fix: `move it to defaults.agent.by_harness.${owner}.options in the experiment or bench.yaml, or unset it with agent.options.${name}=null`,
    });
  }
  const { value, faults } = salvage(harness.options, own);
  for (const { type, path, message, fix, meant } of faults) {
    const key = [...OPTIONS, ...path];
    if (type === 'unknown_key') {
      const elsewhere = "another harness's option goes under its name in defaults.agent.by_harness";
      const detail = {
        message: `is not an option of the harness "${harness.name}"`,
        fix: meant ? fix : settingFix(path) || `${fix}; ${elsewhere}`,
      };
      report(scope, key, { kind: 'contract', ...detail });
    } else if (type !== 'missing') report(scope, key, { message, fix });
    else if (!isDamaged(scope, key)) {
      const origin = { ...scope, layers: [setterOf(scope.layers, ['agent', 'harness']) ?? scope.task] };
      report(origin, key, { message: `is missing, and the harness "${harness.name}" needs it`, fix });
    }
  }
  return value;
}

/** For a setting that every harness shares, written among the options of one. */
function settingFix([name = '']: KeyPath): string | false {
  return name in agentLayerSchema.shape && `write it as agent.${name}`;
}
