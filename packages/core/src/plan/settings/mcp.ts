import { parseMcpEntry } from '../../spec/contract/mcp-names.js';
import type { MergedSettings } from '../../spec/schema/layer.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { statOf } from '../../system/files/paths.js';
import { locate, settingPath } from '../scope/files.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';

type GivenAgent = NonNullable<MergedSettings['agent']>;

/** A word of a server's command: a text whose placeholders a trial fills, or a path on this machine. */
type McpWord = string | { path: string };

export type ResolvedMcpServer = {
  name: string;
  /** The only tools that the agent gets, by the server's own names. Unset for all. */
  allowed?: string[];
  /** Tools that it does not get. `*` is all. */
  denied: string[];
} & ({ run: McpWord[]; env: string[] } | { url: string; headers_env: Record<string, string> });

export function resolveMcpServers(scope: Scope, given: GivenAgent): ResolvedMcpServer[] | undefined {
  const servers = Object.entries(given.mcp_servers ?? {}).flatMap(([name, server]): ResolvedMcpServer[] => {
    const key = ['agent', 'mcp_servers', name];
    const { run, env, url, headers_env } = server;
    const refuse = (at: KeyPath, message: string, fix: string): [] => {
      report(scope, at, { message, fix });
      return [];
    };
    if (run && url) return refuse([...key, 'url'], 'cannot stand beside run', 'keep one of the two');
    if (run && headers_env) return refuse([...key, 'headers_env'], 'is for a server with a url', 'write env');
    if (url && env) return refuse([...key, 'env'], 'is for a server with run', 'write headers_env');
    const named = { name, ...toolsOf(name, given) };
    if (run)
      return [{ ...named, run: run.map((word, index) => wordOf(scope, [...key, 'run', index], word)), env: env ?? [] }];
    if (url) return [{ ...named, url, headers_env: headers_env ?? {} }];
    return isDamaged(scope, key) ? [] : refuse(key, 'needs run or url', 'add "run: [PROGRAM, ARG]" or "url: URL"');
  });
  return servers.length > 0 ? servers : undefined;
}

/** A word that starts with `./`, `../` or `~/` is a path, as is an argument that names a file beside the setting's own. */
function wordOf(scope: Scope, key: KeyPath, word: string): McpWord {
  if (/^(\.\.?|~)\//.test(word)) return { path: locate(scope, key, word, 'any') ?? word };
  const isOnPath = key.at(-1) === 0 && !word.includes('/');
  const path = settingPath(scope, key, word);
  return !isOnPath && !word.startsWith('/') && statOf(path)?.isFile() ? { path } : word;
}

function toolsOf(server: string, given: GivenAgent): Pick<ResolvedMcpServer, 'allowed' | 'denied'> {
  const own = (entries: readonly string[] = []): string[] =>
    entries.flatMap((entry) => {
      const named = parseMcpEntry(entry);
      return named && [server, '*'].includes(named.server) ? named.tool : [];
    });
  const allowed = given.allowed_tools?.length ? own(given.allowed_tools) : ['*'];
  return { allowed: allowed.includes('*') ? undefined : allowed, denied: own(given.disallowed_tools) };
}

/** The host's variables that a server is given. */
export function variablesOf(server: ResolvedMcpServer): string[] {
  return 'run' in server ? server.env : Object.values(server.headers_env);
}

/** The paths on this machine that a server's command names. */
export function pathsOf(server: ResolvedMcpServer): string[] {
  return 'run' in server ? server.run.flatMap((word) => (typeof word === 'string' ? [] : word.path)) : [];
}
