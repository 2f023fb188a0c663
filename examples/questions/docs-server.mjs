import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'docs', version: '1.0.0' });
  server.registerTool('ports', { description: "Lists the port of each of the team's services" }, () => ({
    content: [{ type: 'text', text: 'billing: 7310\nsearch: 7420' }],
  }));
  return server;
});
