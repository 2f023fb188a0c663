import { parseMcpEntry } from '../../spec/contract/mcp-names.js';
import { CANONICAL_TOOL_NAMES, canonicalTool, isCanonicalTool } from '../../spec/contract/tools.js';
import type { Harness } from '../../spec/spi/harness.js';
import { closest, suggest } from '../../system/text/suggest.js';
import { report } from '../scope/scope.js';
import type { Check } from './check.js';

/** Checks that each tool list has only canonical names, MCP tools, or native names that the harness accepts. */
export const checkToolNames: Check = (scope, { given, harness }) => {
  const servers = Object.keys(given.mcp_servers ?? {});
  for (const list of ['allowed_tools', 'disallowed_tools'] as const) {
    given[list]?.forEach((name, index) => {
      if (isCanonicalTool(name) || harness.acceptsNativeTool?.(name)) return;
      const server = harness.contract.mcp_servers === 'enforced' && parseMcpEntry(name)?.server;
      if (server) {
        // An arm without the server may share the list, so only a name that is nearly a server's is taken for a slip.
        const meant = server !== '*' && !servers.includes(server) && closest(server, servers);
        if (meant)
          report(scope, ['agent', list, index], {
            message: `there is no MCP server "${server}"`,
            fix: `did you mean "${meant}"?`,
          });
        return;
      }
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
