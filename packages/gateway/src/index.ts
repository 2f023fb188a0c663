// Knows providers' formats, MCP and networks, and nothing of tasks or trials. This is not a public interface.
export { openMcpRelay } from './mcp/open.js';
export type { McpRelay, McpTool } from './mcp/relay.js';
export type { McpUpstream } from './mcp/upstream.js';
export { type Blame, blameOf, type Fault } from './model/blame.js';
export { Gateway, type ModelCall } from './model/gateway.js';
export { providerSource } from './model/provider.js';
export type { Source } from './model/source.js';
export { type Address, addressOf, covers, isLoopback, parseRule, showAddress } from './network/hosts.js';
export { Outbound } from './network/outbound.js';
export { FilteringProxy, splice } from './network/proxy.js';
export { readRecording } from './recording/reader.js';
export { Replay } from './recording/replay.js';
export { readRequest } from './recording/request.js';
export { steadyRequest } from './recording/steady.js';
export { RecordingWriter } from './recording/writer.js';
export type { ModelFailure } from './wires/wire.js';
