import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { type McpRelay, type McpTool, type McpUpstream, type Outbound, openMcpRelay } from '@bench/gateway';
import type { Sandboxes } from '../../host/sandbox/prepare.js';
import type { TrialSandbox } from '../../host/sandbox/trial-sandbox.js';
import { pathsOf, type ResolvedMcpServer, variablesOf } from '../../plan/settings/mcp.js';
import { openOutputLog } from '../../records/secrets/output-log.js';
import { type McpToolName, mcpTool } from '../../spec/contract/mcp-names.js';
import type { McpServerAccess } from '../../spec/spi/harness.js';
import type { NetworkExit } from '../../spec/spi/sandbox.js';
import type { TrialError } from '../../spec/stored/result.js';
import { messageOf } from '../../system/errors.js';
import { describeExit } from '../../system/processes/process.js';
import type { User } from '../../system/processes/user.js';
import { suggest } from '../../system/text/suggest.js';
import { Tail } from '../../system/text/tail.js';
import { cleanEnvironment, pick } from '../context/environment.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { ServerFault } from './server.js';

const START_TIMEOUT_MS = 60_000;
const OUTPUT_SHOWN_BYTES = 2000;

export interface McpRun {
  sandboxes: Pick<Sandboxes, 'open'>;
  outbound: Outbound;
}

/** The end of what a server's program has printed, redacted, and how it ended if it has. */
interface Output {
  tail: Tail;
  ending?: string;
}

/** A tool of one of the task's servers. */
export interface ServedTool {
  name: McpToolName;
  /** What the harness calls it. */
  nativeName: string;
  description: string;
  isOffered: boolean;
  wasCalled: boolean;
}

/**
 * A trial's MCP servers. bench runs them and relays to them, so that on every harness the agent gets the same tools and
 * none of the servers' secrets. Each program has a sandbox of its own, with the agent's folders and network.
 */
export class McpServers {
  readonly access: McpServerAccess[] = [];
  readonly exits: NetworkExit[] = [];
  readonly tools: ServedTool[] = [];
  readonly sandboxes: TrialSandbox[] = [];
  /** The first call that a server did not answer. */
  outage: TrialError | undefined;
  private readonly closers: (() => unknown)[] = [];
  private isClosing = false;

  constructor(
    private readonly trial: Trial,
    private readonly run: McpRun,
  ) {}

  /**
   * @param user who runs the agent, when not bench's own user
   * @throws ServerFault with the server's own output. `close` must be called all the same
   */
  async start(user: User | undefined): Promise<void> {
    for (const server of this.trial.task.mcp_servers ?? []) await this.startOne(server, user);
  }

  /** A tool's name on every harness, given the harness's own. */
  commonName(native: string): string | undefined {
    return this.tools.find(({ nativeName }) => nativeName === native)?.name;
  }

  async close(): Promise<void> {
    this.isClosing = true;
    // One that fails to close must not leave the others running.
    for (const close of this.closers.splice(0).reverse()) await Promise.allSettled([(async () => close())()]);
  }

  private async startOne(server: ResolvedMcpServer, user: User | undefined): Promise<void> {
    const { task, harness, env, redactor, signal } = this.trial;
    const output: Output = { tail: new Tail(OUTPUT_SHOWN_BYTES) };
    const describe = (what: string): string =>
      redactor.text(`the MCP server "${server.name}" ${what}\n${output.tail.text()}`.trim());
    const unset = variablesOf(server).find((name) => env[name] === undefined);
    if (unset) throw new ServerFault(describe(`needs ${unset}, which is not set`));
    const offers = ({ name, isReadOnly }: McpTool): boolean =>
      (server.allowed?.includes(name) ?? true) &&
      !server.denied.some((denied) => denied === name || denied === '*') &&
      (isReadOnly || task.agent.permission_mode !== 'plan');

    let relay: McpRelay;
    try {
      relay = await openMcpRelay({
        upstream: this.upstreamOf(server, user, output),
        offers,
        onCall: (tool) => {
          for (const served of this.tools) served.wasCalled ||= served.name === mcpTool(server.name, tool);
        },
        onOutage: (error) => {
          if (this.isClosing) return;
          this.outage ??= {
            code: 'server_failed',
            message: describe(`gave no answer: ${output.ending ?? messageOf(error)}`),
          };
        },
        startTimeoutMs: START_TIMEOUT_MS,
        signal,
      });
    } catch (cause) {
      throw new ServerFault(describe(`did not start: ${output.ending ?? messageOf(cause)}`), { cause });
    }
    this.closers.push(relay.close);

    const names = relay.tools.map(({ name }) => name);
    const unknown = [...(server.allowed ?? []), ...server.denied].find((name) => name !== '*' && !names.includes(name));
    if (unknown) {
      throw new ServerFault(
        `the MCP server "${server.name}" has no tool "${unknown}", which a tool list names: ${suggest(unknown, names)}`,
      );
    }
    this.access.push({ name: server.name, url: relay.url, tools: relay.tools.filter(offers).map(({ name }) => name) });
    this.exits.push({ host: '127.0.0.1', port: relay.port, accept: relay.accept });
    for (const tool of relay.tools) {
      const name = mcpTool(server.name, tool.name);
      const nativeName = harness.mcpToolName?.(server.name, tool.name) ?? name;
      this.tools.push({ name, nativeName, description: tool.description, isOffered: offers(tool), wasCalled: false });
    }
  }

  private upstreamOf(server: ResolvedMcpServer, user: User | undefined, output: Output): McpUpstream {
    const { trial } = this;
    const { task, identity, folders, env, signal } = trial;
    if ('url' in server) {
      const headers = Object.entries(server.headers_env).map(([header, name]) => [header, env[name]?.trim()]);
      return {
        url: fillPlaceholders(trial, server.url),
        headers: Object.fromEntries(headers),
        outbound: this.run.outbound,
      };
    }
    const name = `mcp-${server.name}`;
    const own = { ...folders, scratch: join(folders.scratch, name) };
    const sandbox = this.run.sandboxes.open({ id: `${identity.id}-${name}`, task, folders: own, signal });
    this.sandboxes.push(sandbox);
    this.closers.push(sandbox.close);
    sandbox.show(pathsOf(server));

    const start = async (onStdout: (chunk: Buffer) => void): Promise<{ stdin: Writable; finished: Promise<void> }> => {
      const [command = '', ...args] = server.run.map((word) =>
        typeof word === 'string' ? fillPlaceholders(trial, word) : word.path,
      );
      const network = trial.network.forCommand(trial);
      const log = openOutputLog(join(trial.dir, `${name}.log`), trial.redactor, (chunk) => output.tail.push(chunk));
      let hasAnswered = false;
      const starting = sandbox.start({
        command,
        args,
        cwd: folders.workspace,
        env: { ...cleanEnvironment(trial), ...network.env, ...pick(env, server.env) },
        user,
        exits: network.exits,
        onStdout(chunk) {
          // Before its first message, what it prints there may say why it cannot start.
          hasAnswered ||= chunk.includes('"jsonrpc"');
          if (!hasAnswered) log.listeners.onStdout(chunk);
          onStdout(chunk);
        },
        onStderr: log.listeners.onStderr,
      });
      const finished = starting
        .then((child) => child.finished)
        .then((exit) => `it ${describeExit(exit)}`, messageOf)
        .then((ending) => {
          log.close();
          output.ending = ending;
        });
      const child = await starting;
      this.closers.push(() => {
        child.terminate();
        return finished;
      });
      return { stdin: child.stdin, finished };
    };
    return { start, rootUri: pathToFileURL(sandbox.inside(folders.workspace)).href };
  }
}
