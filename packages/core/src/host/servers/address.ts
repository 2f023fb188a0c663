import type { ResolvedServer } from '../../plan/settings/server.js';

/** Whether a run starts its tasks' servers, and at which address it finds them. */
export interface ServerChoice {
  /** Start one for each trial. Otherwise it is running already. */
  start?: boolean;
  port?: number;
  url?: string;
}

const TAKES_PORT = /\{\{(port|server_port|server_url)\}\}/;

export const loopbackUrl = (port: number): string => `http://127.0.0.1:${port}`;

/** Undefined when each trial's server can listen on that trial's own port. */
export function fixedUrl(server: ResolvedServer, choice: ServerChoice): string | undefined {
  const movable = choice.start && TAKES_PORT.test(`${server.command} ${server.config?.text}`);
  const port = choice.port ?? (movable ? undefined : server.default_port);
  return choice.url?.replace(/\/+$/, '') ?? (port === undefined ? undefined : loopbackUrl(port));
}

export function portOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}
