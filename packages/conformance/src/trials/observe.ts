import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { createRegistry, resolveTask, type TaskInput } from '@bench/core/plan';
import { type TrialResult, trialDirOf } from '@bench/core/records';
import {
  type Evaluator,
  type Harness,
  type Launch,
  type LaunchContext,
  type MockDialect,
  type MockStep,
  type RecordedEvent,
  z,
} from '@bench/core/spi';
import { inspectProgram, temporaryDirFor, unprivilegedUser } from '@bench/core/system';
import { executeTrial, prepareHost, sandboxObstacle } from '@bench/core/trial';
import { createScriptedModel, type RecordedRequest } from '@bench/mock-model';
import { quote } from 'shlex';
import { decoys, HOST_VARIABLE, MARK, OWN_PORT, PASSED_VARIABLE, TASK_FILES, writeFiles } from './fixture.js';
import type { Subject } from './subject.js';

const TIMEOUT_SECONDS = 90;
const WRAPPER = './other-version/agent';
const KEY_VARIABLE = 'CONFORMANCE_GATEWAY_KEY';

/** One launch of the real program. */
export interface Scenario {
  steps: MockStep[];
  agent?: TaskInput['agent'];
  prompt?: string;
  followUps?: string[];
  /** A line of shell. `agent.program` is then a script that runs it, and then the harness's usual program. */
  wrapper?: string;
  /** Added to the host's. */
  variables?: Record<string, string>;
  /** Added to the workspace. */
  files?: Record<string, string>;
  /** Runs without mock mode, and points the task's own `endpoint` at the scripted model. */
  gateway?: { key: string; tags: Record<string, string> };
  /** The name that the scripted model goes by, in place of the dialect's. */
  model?: string;
  /** Runs with no sandbox, which would hide the decoys and so cover for an adapter that loads them. */
  isExposed?: boolean;
  /** The adapter is pointed past the gateway, so that the trial goes by its account alone. It needs `isExposed`. */
  skipsGateway?: boolean;
  /** Allows the server whose port `OWN_PORT` stands for in the steps. */
  allowsServer?: boolean;
  /** Runs the trial once more, on its own recording and with no key. */
  isReplayed?: boolean;
  onLaunch?(context: LaunchContext): void;
  signal?: AbortSignal;
}

/** What the model received, what the disk shows, and what bench recorded. */
export interface Observation {
  requests: RecordedRequest[];
  /** The workspace's paths that changed. Known only when the agent finished. */
  changed: string[];
  events: RecordedEvent[];
  result: TrialResult;
  context: LaunchContext | undefined;
  launch: Launch | undefined;
  /** How many connections the kit's own server got. */
  connections: number;
  /** The second trial of a scenario that is replayed. */
  replayed?: Pick<Observation, 'requests' | 'changed' | 'result'>;
}

export async function observe(subject: Subject, dialect: MockDialect, scenario: Scenario): Promise<Observation> {
  const parent = resolve(subject.workspacesDir ?? temporaryDirFor(unprivilegedUser()));
  mkdirSync(parent, { recursive: true });
  const dir = mkdtempSync(join(parent, 'bench-conformance-'));
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = z.object({ port: z.number() }).parse(server.address());
    const [steps, files] = JSON.parse(
      JSON.stringify([scenario.steps, scenario.files ?? {}]).replaceAll(OWN_PORT, String(port)),
    );
    // A harness may run its program as another user, who must reach the workspace and be able to read the decoys.
    chmodSync(dir, 0o755);
    writeFiles(join(dir, 'task'), TASK_FILES);
    writeFiles(join(dir, 'task/workspace'), files);
    if (scenario.wrapper) await writeWrapper(subject, join(dir, 'task', WRAPPER), scenario.wrapper);
    writeFiles(join(dir, 'home'), decoys(subject.harness, MARK.home));
    writeFiles(join(dir, 'workspaces'), decoys(subject.harness, MARK.parent));
    const run = (replays: boolean) => runScenario(subject, dialect, { ...scenario, steps }, { dir, port, replays });
    const first = { ...(await run(false)), connections };
    return scenario.isReplayed ? { ...first, replayed: await run(true) } : first;
  } finally {
    server.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

async function writeWrapper({ harness, options, env }: Subject, file: string, line: string): Promise<void> {
  const program = harness.program(
    { harness: harness.name, options: harness.options.parse(options ?? {}) },
    dirname(file),
  );
  const found = program && (await inspectProgram({ ...program, versionArgs: undefined }, env ?? process.env));
  const path = found?.found ? (found.runnablePath ?? found.path) : program?.command;
  mkdirSync(dirname(file));
  writeFileSync(file, `#!/bin/sh\n${line}\nexec ${quote(path ?? 'false')} "$@"\n`, { mode: 0o755 });
}

async function runScenario(
  subject: Subject,
  dialect: MockDialect,
  scenario: Scenario,
  { dir, port, replays }: { dir: string; port: number; replays: boolean },
): Promise<Omit<Observation, 'connections'>> {
  const { steps, gateway } = scenario;
  const requests: RecordedRequest[] = [];
  const events: RecordedEvent[] = [];
  const changed: string[] = [];
  const model = createScriptedModel({ onRequest: (request) => requests.push(request) });
  const home = join(dir, 'home');
  const hostVariables = { HOME: home, XDG_CONFIG_HOME: join(home, '.config'), [HOST_VARIABLE]: MARK.variable };
  let launched: LaunchContext | undefined;
  let launch: Launch | undefined;

  const harness: Harness = {
    ...subject.harness,
    mock: { ...dialect, model: scenario.model ?? dialect.model },
    // The decoder is told the paths that the agent sees, which the script's calls must use.
    decoder:
      subject.harness.decoder &&
      ((context) => {
        launched = context;
        return subject.harness.decoder?.(context) ?? { line: () => [] };
      }),
    launch(context) {
      launched = context;
      writeFiles(dirname(context.workspace), decoys(subject.harness, MARK.parent));
      scenario.onLaunch?.(context);
      const endpoint = context.endpoint && {
        ...context.endpoint,
        url: (scenario.skipsGateway && server?.url) || context.endpoint.url,
      };
      launch = withVariables(hostVariables, () => subject.harness.launch({ ...context, endpoint }));
      return launch;
    },
  };
  const changeRecorder: Evaluator = {
    name: 'record_changes',
    params: z.strictObject({}),
    evaluate({ changes }) {
      changed.push(...changes.map(({ path }) => path));
      return { passed: true, details: 'The agent finished.' };
    },
  };
  const registry = createRegistry([
    { name: harness.name, spiVersion: 1, harnesses: [harness], evaluators: [changeRecorder] },
  ]);

  const server =
    gateway || scenario.skipsGateway
      ? await model.serve({ steps, wire: dialect.wire, call: (step) => launched && dialect.call(step, launched) })
      : undefined;
  const env = {
    ...(subject.env ?? process.env),
    ...hostVariables,
    ...scenario.variables,
    [PASSED_VARIABLE]: MARK.passed,
    [KEY_VARIABLE]: replays ? undefined : gateway?.key,
  };
  const runDirOf = (isReplay: boolean): string => join(dir, isReplay ? 'replay' : 'run');
  try {
    const endpoint = gateway && server && { url: server.url, api_key_env: KEY_VARIABLE, cost_tags: gateway.tags };
    const input: TaskInput = {
      id: 'conformance',
      prompt: scenario.prompt ?? 'Go.',
      follow_ups: scenario.followUps,
      workspace: { template: 'workspace' },
      agent: {
        harness: harness.name,
        options: subject.options,
        ...(endpoint && { endpoint }),
        ...(scenario.wrapper && { program: WRAPPER }),
        ...scenario.agent,
      },
      limits: { timeout_seconds: TIMEOUT_SECONDS },
      sandbox: scenario.isExposed ? 'none' : 'auto',
      network: scenario.allowsServer && !(await sandboxObstacle(env)) ? { allow: [`127.0.0.1:${port}`] } : undefined,
      policy: { observe: 'events' },
      evaluation: [{ name: changeRecorder.name }],
      mock: steps,
    };
    const task = resolveTask(input, { registry, cwd: join(dir, 'task'), mock: !gateway });
    const host = await prepareHost({
      tasks: [task],
      registry,
      env,
      prices: {},
      installations: subject.installations,
      workspacesDir: join(dir, 'workspaces'),
      mockLlm: gateway ? undefined : model,
      replay: replays ? { runId: 'conformance', runDir: runDirOf(false) } : undefined,
      isTrusted: true,
    });
    const result = await executeTrial(host, task, {
      number: 1,
      trialDir: trialDirOf(runDirOf(replays), { task_id: task.id, arm: task.arm, trial: 1 }),
      signal: AbortSignal.any([subject.signal, scenario.signal].flatMap((signal) => signal ?? [])),
      onEvent: (event) => events.push(event),
    });
    subject.signal?.throwIfAborted();
    return { requests, changed, events, result, context: launched, launch };
  } finally {
    await server?.close();
  }
}

/** Sets variables during `work`, so that an adapter that reads HOME gets the decoy. `work` must be synchronous. */
function withVariables<Result>(variables: Record<string, string>, work: () => Result): Result {
  const before = Object.keys(variables).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, variables);
  try {
    return work();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}
