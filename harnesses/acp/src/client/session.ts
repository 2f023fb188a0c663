import type { ReadableStream, WritableStream } from 'node:stream/web';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentRequestMethod,
  type AgentRequestParamsByMethod,
  type ClientContext,
  type ContentBlock,
  client,
  type InitializeResponse,
  MessageTooLargeError,
  ndJsonStream,
  type PermissionOption,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { watchServer } from './mcp.js';
import { report } from './output.js';
import type { Command, Report, Setup } from './protocol.js';

const START_SECONDS = 60;
const MCP_SECONDS = 20;

/**
 * Agents take a message that begins with `/` or `$` for one of their commands, and the model never sees it. This goes
 * before such a message: a space of no width, marked as not meant for the model.
 */
const NOT_A_COMMAND: ContentBlock = { type: 'text', text: '\u200b', annotations: { audience: ['user'] } };

/** Ends the session, for a reason that the adapter is told. */
class Failure extends Error {
  constructor(readonly report: Report) {
    super(report.type);
  }
}

const unfit = (message: string): Failure => new Failure({ type: 'unfit', message });

/** `over`: bench closed the input, or was told why the session cannot go on. `lost`: the agent went away. */
export async function holdSession(
  input: AsyncIterableIterator<string>,
  toAgent: WritableStream<Uint8Array>,
  fromAgent: ReadableStream<Uint8Array>,
): Promise<'over' | 'lost'> {
  const setup: Setup = JSON.parse((await input.next()).value);
  let isCancelled = false;
  const connection = client({ name: 'bench' })
    .onRequest('session/request_permission', ({ params }) => approve(isCancelled ? [] : params.options))
    // The adapter reads the updates from the agent's output.
    .onNotification('session/update', () => {})
    .connect(ndJsonStream(toAgent, fromAgent));
  const { agent } = connection;
  const session = openSession(agent, setup);

  let sessionId: string | undefined;
  async function follow(onFailure: (error: unknown) => void): Promise<void> {
    for await (const line of input) {
      const command: Command = JSON.parse(line);
      if (command === 'cancel') {
        isCancelled = true;
        if (sessionId === undefined) return;
        await agent.notify('session/cancel', { sessionId });
      } else {
        // Not awaited, since a cancellation may follow.
        session
          .then((id) => {
            sessionId = id;
            return prompt(agent, id, command.prompt);
          })
          .catch(onFailure);
      }
    }
  }

  try {
    await new Promise((resolve, reject) => {
      session.catch(reject);
      // A reply that came just before the end is reported first.
      connection.closed.then(() => setImmediate(reject, connection.signal.reason));
      follow(reject).then(resolve, reject);
    });
  } catch (error) {
    if (!(error instanceof Failure)) {
      if (error instanceof MessageTooLargeError) console.error(error.message);
      return 'lost';
    }
    report(error.report);
  }
  return 'over';
}

/** Once rather than always, which an agent might write into the workspace. */
function approve(options: PermissionOption[]): RequestPermissionResponse {
  const chosen =
    options.find(({ kind }) => kind === 'allow_once') ?? options.find(({ kind }) => kind === 'allow_always');
  return { outcome: chosen ? { outcome: 'selected', optionId: chosen.optionId } : { outcome: 'cancelled' } };
}

function ask<Method extends AgentRequestMethod>(
  agent: ClientContext,
  method: Method,
  params: AgentRequestParamsByMethod[Method],
) {
  return agent.request(method, params).catch((error: unknown) => {
    if (!(error instanceof RequestError)) throw error;
    throw new Failure({ type: 'rejected', method, code: error.code, message: error.message, data: error.data });
  });
}

function within<Result>(seconds: number, work: Promise<Result>, otherwise: string): Promise<Result> {
  const late = sleep(seconds * 1000).then(() => Promise.reject(unfit(`${otherwise} within ${seconds} s`)));
  return Promise.race([work, late]);
}

async function openSession(agent: ClientContext, setup: Setup): Promise<string> {
  // With no capabilities, the agent uses its own tools for files and commands.
  const hello = ask(agent, 'initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  const offer = await within(START_SECONDS, hello, 'options.run did not answer in the Agent Client Protocol');
  report({ type: 'initialized', version: offer.agentInfo?.version });
  checkOffer(offer, setup);
  if (setup.authMethod) {
    const login = ask(agent, 'authenticate', { methodId: setup.authMethod });
    await within(START_SECONDS, login, `the agent did not authenticate by "${setup.authMethod}"`);
  }

  const servers = await Promise.all(setup.mcpServers.map(watchServer));
  const mcpServers = servers.map(({ name, url }) => ({ type: 'http' as const, name, url, headers: [] }));
  const opening = ask(agent, 'session/new', { cwd: process.cwd(), mcpServers });
  const { sessionId } = await within(START_SECONDS, opening, 'the agent opened no session');
  await Promise.all(
    servers.map(({ name, listed }) => within(MCP_SECONDS, listed, `the agent did not load the MCP server "${name}"`)),
  );
  return sessionId;
}

function checkOffer({ protocolVersion, agentCapabilities, authMethods = [] }: InitializeResponse, setup: Setup): void {
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw unfit(`the agent speaks version ${protocolVersion} of the protocol, and bench version ${PROTOCOL_VERSION}`);
  }
  if (setup.mcpServers.length > 0 && !agentCapabilities?.mcpCapabilities?.http) {
    throw unfit('the agent takes no MCP server by HTTP, which is how bench serves them: remove agent.mcp_servers');
  }
  const methods = authMethods.map(({ id }) => id);
  if (setup.authMethod && !methods.includes(setup.authMethod)) {
    throw unfit(`the agent has no auth_method "${setup.authMethod}". It offers: ${methods.join(', ') || 'none'}`);
  }
}

async function prompt(agent: ClientContext, sessionId: string, text: string): Promise<void> {
  const blocks: ContentBlock[] = [...(/^\s*[/$]/.test(text) ? [NOT_A_COMMAND] : []), { type: 'text', text }];
  report({ type: 'prompted' });
  const { stopReason } = await ask(agent, 'session/prompt', { sessionId, prompt: blocks });
  report({ type: 'answered', stopReason });
}
