// The kit's MCP server as a program, on standard input and output.
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { docsServer, MCP_KEY_VARIABLE } from './trials/docs-server.js';

serveStdio(() => docsServer('stdio', process.env[MCP_KEY_VARIABLE]));
