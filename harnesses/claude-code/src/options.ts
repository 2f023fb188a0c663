import { type AgentSettings, z } from '@bench/core/spi';

const mcpServer = z.union([
  z.strictObject({ run: z.array(z.string()).min(1) }),
  z.strictObject({ url: z.url({ protocol: /^https?$/ }) }),
]);

/** Two underscores divide a server's name from its tool's, so a name cannot hold them. */
const serverName = z.string().regex(/^[a-z\d-]+(_[a-z\d-]+)*$/i, 'must be letters, digits, - and single _');

export const options = z.strictObject({ mcp_servers: z.record(serverName, mcpServer).optional() });

export type Options = z.output<typeof options>;
export type Settings = AgentSettings<Options>;
