import { CANONICAL_TOOL_NAMES, canonicalTool, isCanonicalTool } from '../../spec/contract/tools.js';
import type { Harness } from '../../spec/spi/harness.js';
import { closest, suggest } from '../../system/text/suggest.js';
import { report } from '../scope/scope.js';
import type { Check } from './check.js';

/** Checks that each tool list has only canonical names, or native names that the harness accepts. */
export const checkToolNames: Check = (scope, { given, harness }) => {
  for (const list of ['allowed_tools', 'disallowed_tools'] as const) {
    given[list]?.forEach((name, index) => {
      if (isCanonicalTool(name) || harness.acceptsNativeTool?.(name)) return;
      report(scope, ['agent', list, index], {
        kind: 'contract',
        message: `"${name}" is not a known tool`,
        fix: instead(name, harness),
      });
    });
  }
};

function instead(name: string, { name: harness, tools }: Harness): string {
  const native = closest(name, [...CANONICAL_TOOL_NAMES, ...Object.values(tools).flat()]);
  if (!native || isCanonicalTool(native)) return suggest(name, CANONICAL_TOOL_NAMES);
  return `did you mean "${canonicalTool(tools, native)}"? That is the name on every harness for what ${harness} calls ${native}.`;
}
