import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';

export const MCP_KEY_VARIABLE = 'CONFORMANCE_MCP_KEY';
export const MCP_KEY = 'conformance-mcp-key';

export const ERASED = 'conformance-mark-erased';
export const pageOn = (topic: string, transport: string): string => `conformance-mark-${topic}-by-${transport}`;

/** A server with a tool that reads, which works only with the right key, and a tool that the probe withholds. */
export function docsServer(transport: 'stdio' | 'http', key: string | null | undefined): McpServer {
  const server = new McpServer({ name: 'conformance', version: '1.0.0' });
  const answer = (text: string) => ({ content: [{ type: 'text' as const, text }] });
  const inputSchema = fromJsonSchema<{ topic: string }>({
    type: 'object',
    properties: { topic: { type: 'string' } },
    required: ['topic'],
  });
  server.registerTool(
    'look_up',
    { description: `Finds a page of the manual, by ${transport}`, inputSchema },
    ({ topic }) => answer(key === MCP_KEY ? pageOn(topic, transport) : 'The key is wrong.'),
  );
  server.registerTool('erase', { description: `Erases the manual, by ${transport}` }, () => answer(ERASED));
  return server;
}
