import { isLoopback } from '../../conversion/harbor-network.js';
import type { Source } from './source.js';

type Server = Source['config']['environment']['mcp_servers'][number];
type Settings = { run: string[] } | { url: string };

/** The task's MCP servers as `agent.mcp_servers`, and why each of the others is left out. */
export function mcpServersOf({ config }: Source): { servers: Record<string, Settings>; losses: string[] } {
  const servers: Record<string, Settings> = {};
  const losses: string[] = [];
  for (const server of config.environment.mcp_servers) {
    const settings = settingsOf(server);
    if (typeof settings === 'string') losses.push(`the MCP server ${server.name}: ${settings}`);
    else servers[server.name.replace(/[^a-z\d-]+/gi, '_').replace(/^_|_$/g, '')] = settings;
  }
  return { servers, losses };
}

function settingsOf({ transport, command, args, url = '' }: Server): Settings | string {
  // bench would take a word that starts with ./ for a file beside the task.
  const inContainer = (word: string): string => word.replace(/^(?=\.\.?\/)/, '{{workspace_path}}/');
  if (transport === 'stdio') return command ? { run: [command, ...args].map(inContainer) } : 'it has no command';
  const { hostname = '', pathname = '' } = URL.parse(url) ?? {};
  // Such a name is a service of the compose file. Loopback would be this machine's, where Harbor means the container's.
  if (!hostname.includes('.') || isLoopback(hostname))
    return 'bench does not start what serves it; name a server in agent.mcp_servers';
  return transport === 'sse' && !/\/sse\/?$/.test(pathname)
    ? 'bench speaks SSE only to a path that ends in /sse'
    : { url };
}
