import type { McpRelay, McpRelayOptions } from './relay.js';

/** Loads the protocol's SDK only for a task that has a server, since that takes a tenth of a second. */
export async function openMcpRelay(options: McpRelayOptions): Promise<McpRelay> {
  return (await import('./relay.js')).openRelay(options);
}
