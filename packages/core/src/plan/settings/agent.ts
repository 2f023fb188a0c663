import { parseMcpEntry } from '../../spec/contract/mcp-names.js';
import { withoutAlias } from '../../spec/contract/tools.js';
import type { MergedSettings } from '../../spec/schema/layer.js';
import type { AgentSettings, Harness } from '../../spec/spi/harness.js';
import { suggest } from '../../system/text/suggest.js';
import { locate, readSetting, settingPath } from '../scope/files.js';
import { setterOf } from '../scope/merge.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';
import { resolveOptions } from './options.js';

export type GivenAgent = NonNullable<MergedSettings['agent']>;

const HARNESS = ['agent', 'harness'];

export function findHarness(scope: Scope, name: string | undefined): Harness | undefined {
  const { harnesses } = scope.resolution.registry;
  const harness = name === undefined ? undefined : harnesses.get(name);
  if (harness) return harness;
  const none = harnesses.size === 0 && 'no harness is registered: add the plugin that brings one';
  if (name !== undefined) {
    // A variable's value may be a key that was pasted in the wrong place.
    const isFromVariable = setterOf(scope.layers, HARNESS)?.name.startsWith('variable ');
    report(scope, HARNESS, {
      message: `${isFromVariable ? 'its value' : `"${name}"`} is not a known harness`,
      fix: none || suggest(name, harnesses.keys()),
    });
  } else if (!isDamaged(scope, HARNESS)) {
    // The problem names no file, so that it is merged for all tasks that lack a harness.
    scope.problems.push({
      kind: 'invalid',
      key: 'agent.harness',
      message: 'no harness is chosen',
      fix:
        none ||
        `give --harness, or set it in the task, an arm or the defaults, to one of: ${[...harnesses.keys()].join(', ')}`,
    });
  }
  return undefined;
}

const listOf = (items: readonly string[] | undefined): string[] | undefined =>
  items?.length ? [...new Set(items)] : undefined;

/** The final `agent` settings, in the form that a harness adapter expects. */
export function resolveAgent(scope: Scope, harness: Harness | undefined, given: GivenAgent): AgentSettings {
  const { system_prompt_file, mcp_servers, program, ...rest } = given;
  // bench itself withholds the tools of the servers that it runs.
  const ownTools = (list: string[] | undefined): string[] | undefined =>
    list?.filter((name) => !(harness?.contract.mcp_servers === 'enforced' && parseMcpEntry(name)));
  const settings: AgentSettings = {
    ...rest,
    harness: given.harness ?? '',
    program: program?.includes('/') ? locate(scope, ['agent', 'program'], program, 'file') : program,
    allowed_tools: ownTools(listOf(given.allowed_tools?.map(withoutAlias))),
    disallowed_tools: listOf(ownTools(given.disallowed_tools?.map(withoutAlias))),
    system_prompt: system_prompt_file
      ? readSetting(scope, ['agent', 'system_prompt_file'], system_prompt_file)
      : given.system_prompt,
    plugins: listOf(given.plugins?.map((path) => settingPath(scope, ['agent', 'plugins'], path))),
    env: listOf(given.env),
    login_file: given.login_file && settingPath(scope, ['agent', 'login_file'], given.login_file),
    options: harness && resolveOptions(scope, harness, given.options ?? {}),
  };
  for (const [key, value] of Object.entries(settings)) if (value === undefined) Reflect.deleteProperty(settings, key);
  return settings;
}
