import { z } from 'zod';
import { mcpServerName } from '../contract/mcp-names.js';
import { variableName } from './scalars.js';
import { unsettable } from './unsettable.js';

const headerName = z.string().regex(/^[\w-]+$/, 'must be the name of an HTTP header');

const server = {
  run: z.array(z.string()).min(1).describe('The program and its arguments, for a server on standard input and output'),
  env: z.array(variableName).describe('Variables of yours that the program gets, and the agent does not'),
  url: z
    .string()
    .refine(
      (url) =>
        /^https?:$/.test(URL.parse(url.replace(/\{\{\w*port\}\}/, '1'))?.protocol ?? '') ||
        url.startsWith('{{server_url}}'),
      {
        error: 'must be an http or https URL',
      },
    )
    .describe('The address of a server on HTTP'),
  headers_env: z.record(headerName, variableName).describe('By header, the variable of yours that holds its value'),
};

const description = 'MCP servers, by name. Their tools are mcp__SERVER__TOOL';

export const mcpServersLayerSchema = z
  .record(mcpServerName, z.strictObject(unsettable(server)).nullable())
  .describe(description);

export const mergedMcpServersSchema = z.record(mcpServerName, z.object(server).partial());
