import { loginOf, RENEW_LOGIN } from '../../host/model/login.js';
import { projectPrice } from '../../host/pricing.js';
import type { RunContext } from '../../host/run-context.js';
import { dialectOf } from '../../plan/registry/registry.js';
import { isConversation } from '../../plan/settings/conversation.js';
import type { LaunchContext } from '../../spec/spi/harness.js';
import type { ReplayRecord } from '../../spec/stored/replay.js';
import type { TrialError } from '../../spec/stored/result.js';
import { messageOf } from '../../system/errors.js';
import { locate } from '../../system/files/workspace.js';
import type { ProcessSpec } from '../../system/processes/process.js';
import { userFor } from '../../system/processes/user.js';
import { cleanEnvironment } from '../context/environment.js';
import type { Trial } from '../context/trial.js';
import { CheckedDecoder } from '../events/decode.js';
import type { Recorder } from '../events/recorder.js';
import { Deadline } from '../limits/deadline.js';
import type { LimitGuard } from '../limits/guard.js';
import { type AgentModel, type ModelRun, openAgentModel } from '../model/agent-model.js';
import { Ledger } from '../model/ledger.js';
import type { Receipts } from '../model/receipts.js';
import { MissingRecording } from '../model/recording.js';
import type { Observation } from '../observe/observer.js';
import { type Watch, watchAgent } from '../observe/watch.js';
import type { McpServers } from '../services/mcp.js';
import { ServerFault } from '../services/server.js';
import { callListener } from './calls.js';
import { broken, CANCELLED, COMPLETED, type Ending, endingOf } from './ending.js';
import { installLogin, installSkills, writeLaunchFiles } from './home.js';
import { chownFolders } from './ownership.js';
import { runTurns } from './turns.js';

const PAST_GATEWAY: TrialError = {
  code: 'harness_error',
  message:
    "the agent answered with no model call through bench's gateway, so it does not use the base URL that it was given",
};

export type LaunchRun = ModelRun & Pick<RunContext, 'prices' | 'pricing' | 'registry'>;

/** Runs `work` while the agent and its servers are paused, and the trial's folders are bench's. */
export type WhilePaused = <Result>(work: () => Promise<Result>) => Promise<Result>;

interface LaunchRequest {
  prompt: string;
  recorder: Recorder;
  guard: LimitGuard;
  /** Started and closed here. */
  servers: McpServers;
  receipts?: Receipts;
  /** In a conversation: the user's next message, once the agent has answered. It never throws. */
  nextMessage?(whilePaused: WhilePaused): Promise<string | undefined>;
  /** Whether the agent, started in this way, would see something that it may not read. */
  seesForbidden(command: Pick<ProcessSpec, 'command' | 'args' | 'env' | 'user'>): boolean;
}

interface Launched {
  ending: Ending;
  /** An outage that the agent went on without, as when its subagent or an MCP server met one. */
  outage?: TrialError;
  replay?: ReplayRecord;
  /** Set when the agent's system calls were watched. */
  observation?: Observation;
}

/** Fills HOME, opens the way to the model, asks the adapter for its launch, and runs the agent on the prompt. */
export async function launchAgent(trial: Trial, run: LaunchRun, request: LaunchRequest): Promise<Launched> {
  const { recorder, guard, servers, receipts, nextMessage } = request;
  const { task, harness, folders, installation, sandbox } = trial;
  if (!installation) return { ending: COMPLETED };
  if (!installation.found) return { ending: broken({ code: 'launch_failed', message: installation.reason }) };
  const loginFault = copyLogin(trial);
  if (loginFault) return { ending: broken(loginFault) };

  const program = installation.runnablePath ?? installation.path;
  const user = userFor(harness.program(task.agent, task.dir));
  const skillsDir = installSkills(task.skills, folders.home);
  const timeoutMs = task.limits.timeout_seconds * 1000;
  const [ledger, deadline] = [new Ledger(timeoutMs), new Deadline(timeoutMs)];
  const listener = callListener(trial, { recorder, guard, ledger, deadline, receipts, pricing: run.pricing });

  let model: AgentModel | undefined;
  let replay: ReplayRecord | undefined;
  let restoreOwner: (() => void) | undefined;
  let watch: Watch | undefined;
  let ending: () => Ending;
  let isOver = false;
  // A process that outlives the agent may go on asking, after its events are closed.
  const onRefused = (host: string): void => {
    if (!isOver) recorder.refused(host);
  };
  const handOver = (): void => {
    restoreOwner = user && chownFolders(folders, user);
  };
  const whilePaused: WhilePaused = async (work) => {
    const releases = await Promise.all([sandbox, ...servers.sandboxes].map(({ hold }) => hold()));
    try {
      restoreOwner?.();
      return await work().finally(handOver);
    } finally {
      for (const release of releases) await release();
    }
  };
  try {
    if (task.mcp_servers) {
      handOver();
      await servers.start(user);
    }
    const seen = { workspace: sandbox.inside(folders.workspace), skillsDir: skillsDir && sandbox.inside(skillsDir) };
    model = await openAgentModel(trial, run, listener, seen);
    const mcpServers = task.mcp_servers && servers.access;
    const context = contextOf(trial, run, { prompt: request.prompt, program, skillsDir, mcpServers, ...model.context });
    const launch = harness.launch(context);
    writeLaunchFiles(launch.files ?? {}, trial);
    sandbox.show(launch.readable ?? []);
    const network = trial.network.forCommand(trial, { ...model, exits: [...model.exits, ...servers.exits], onRefused });
    const env = { ...cleanEnvironment(trial), ...model.variables, ...network.env };
    handOver();
    const { strace } = sandbox;
    const { command = program } = launch;
    if (strace && (task.policy.observe || request.seesForbidden({ command, args: launch.args, env, user }))) {
      watch = watchAgent(trial, { strace, program: command, env });
    }

    recorder.starting();
    const adapter = harness.decoder?.(seenInside(trial, context));
    const owner = `the harness "${harness.name}" of the plugin "${run.registry.pluginOf(harness.name)}"`;
    const decoder = adapter && new CheckedDecoder(adapter, owner);
    const exit = await runTurns(
      trial,
      {
        program: command,
        launch,
        decoder,
        env,
        user,
        recorder,
        guard,
        deadline,
        exits: network.exits,
        tracerFor: watch?.tracerFor,
      },
      nextMessage && { nextMessage: () => nextMessage(whilePaused), adapter: adapter ?? {}, ledger },
    );
    const isPastGateway = () => recorder.sawWork && !ledger.sawCall && harness.isAlwaysMetered?.(task.agent.options);
    ending = () => {
      const own = endingOf(exit, recorder, ledger);
      return own.stop_reason === 'completed' && isPastGateway() ? broken(PAST_GATEWAY) : own;
    };
  } catch (error) {
    ending = () => (trial.signal.aborted ? CANCELLED : broken(launchFault(harness.name, error)));
  } finally {
    isOver = true;
    await servers.close();
    restoreOwner?.();
    // The calls that the agent left under way are reported now, and bear on its ending.
    replay = await model?.close();
  }
  return { ending: ending(), outage: ledger.outage ?? servers.outage, replay, observation: watch?.close() };
}

function launchFault(harness: string, error: unknown): TrialError {
  if (error instanceof MissingRecording) return { code: 'replay_missing', message: error.message };
  if (error instanceof ServerFault) return { code: 'server_failed', message: error.message };
  return { code: 'launch_failed', message: `the ${harness} harness could not run: ${messageOf(error)}` };
}

/** The file is read again for each trial, since the user's own CLI may have renewed it. */
function copyLogin({ task, harness, folders, mock }: Trial): TrialError | undefined {
  const { login_file } = task.agent;
  if (!login_file || !harness.loginFile || mock) return undefined;
  const { text, fault } = loginOf(login_file, task);
  if (fault) return { code: 'provider_auth', message: `${fault}: ${RENEW_LOGIN}`, halts: true };
  installLogin(text, folders.home, harness.loginFile);
  return undefined;
}

function contextOf(
  trial: Trial,
  { mockLlm, prices }: LaunchRun,
  given: Pick<LaunchContext, 'prompt' | 'program' | 'skillsDir' | 'mcpServers' | 'endpoint' | 'providerUrl'>,
): LaunchContext {
  const { task, harness } = trial;
  const { workspace, home, temp } = trial.folders;
  return {
    ...given,
    input: task.input,
    settings: given.endpoint?.scripted
      ? { ...task.agent, model: dialectOf(harness, task.agent.options)?.model }
      : task.agent,
    trial: trial.identity,
    taskDir: task.dir,
    workspace,
    home,
    temp,
    instructionsFile: task.agent.project_config === false ? undefined : locate(workspace, 'AGENTS.md'),
    isConversation: isConversation(task),
    closedNetwork: trial.network.mode !== 'open',
    mock: trial.mock,
    price: mockLlm?.price ?? projectPrice(prices, task.agent.model),
  };
}

/** The context with the paths that the agent's own output has. */
function seenInside({ sandbox: { inside } }: Trial, context: LaunchContext): LaunchContext {
  const { workspace, home, temp, skillsDir, instructionsFile } = context;
  return {
    ...context,
    workspace: inside(workspace),
    home: inside(home),
    temp: inside(temp),
    skillsDir: skillsDir && inside(skillsDir),
    instructionsFile: instructionsFile && inside(instructionsFile),
  };
}
