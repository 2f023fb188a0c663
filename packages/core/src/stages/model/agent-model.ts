import { join } from 'node:path';
import { Gateway, type ModelCall, providerSource, type Replay, type Source } from '@bench/gateway';
import { DUMMY_KEY, keyVariablesOf } from '../../host/keys.js';
import { type ModelRoute, routeOf } from '../../host/model/route.js';
import type { RunContext } from '../../host/run-context.js';
import { dialectOf } from '../../plan/registry/registry.js';
import type { LaunchContext } from '../../spec/spi/harness.js';
import type { NetworkExit } from '../../spec/spi/sandbox.js';
import type { ReplayRecord } from '../../spec/stored/replay.js';
import { namedVariables, pick } from '../context/environment.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { loadReplay, openRecording, replayRecord } from './recording.js';

const RECORDING = 'exchanges.jsonl';

export type ModelRun = Pick<RunContext, 'mockLlm' | 'outbound'>;

/** Hears of each call that passes the gateway. */
export interface CallListener {
  /** Why a further call must not be made, given how many are under way. */
  refuse(underWay: number): string | undefined;
  onCall(call: ModelCall): void;
  onMissingReply(message: string): void;
}

/** How one agent reaches its model. */
export interface AgentModel {
  /** What its adapter is told. */
  context: Pick<LaunchContext, 'endpoint' | 'providerUrl'>;
  /** The host's variables that it gets. Behind the gateway, a placeholder stands for each key. */
  variables: Record<string, string>;
  exits: NetworkExit[];
  /** Those that it reaches itself, where the gateway cannot carry its calls. */
  hosts: string[];
  providerUrl?: string;
  /** Resolves when every call has been reported. */
  close(): Promise<ReplayRecord | undefined>;
}

/** @param folders as the agent sees them, for the scripted model's calls */
export async function openAgentModel(
  trial: Trial,
  run: ModelRun,
  listener: CallListener,
  folders: { workspace: string; skillsDir?: string },
): Promise<AgentModel> {
  const route = routeOf(trial.task, trial.harness, trial.env, trial.mock);
  if (route.kind === 'tunnel' || route.kind === 'unknown') return unmetered(trial, route);

  const replay = trial.replay && (await loadReplay(trial, join(trial.replay.dir, RECORDING), listener.onMissingReply));
  const recording = openRecording(trial, RECORDING);
  const upstream = await upstreamOf(trial, run, route, folders, replay);
  const gateway = await Gateway.open({
    ...upstream,
    hostedTools: trial.network.mode === 'open',
    refuse: listener.refuse,
    onCall(call) {
      listener.onCall(call);
      recording.add(call);
    },
  });
  return {
    ...withPlaceholders(trial, route, gateway),
    exits: [{ host: '127.0.0.1', port: gateway.port, accept: (connection) => gateway.accept(connection) }],
    hosts: [],
    providerUrl: route.kind === 'provider' ? route.url : undefined,
    async close() {
      await gateway.close().finally(() => Promise.all([recording.close(), upstream.close?.()]));
      return trial.replay && replayRecord(trial.replay.runId, replay);
    },
  };
}

async function upstreamOf(
  trial: Trial,
  { mockLlm, outbound }: ModelRun,
  route: Exclude<ModelRoute, { kind: 'tunnel' | 'unknown' }>,
  folders: { workspace: string; skillsDir?: string },
  replay: Replay | undefined,
): Promise<{ source: Source; baseUrl: string; close?(): Promise<void> }> {
  if (route.kind !== 'scripted') {
    const urlByWire = route.kind === 'provider' ? route.urlByWire : undefined;
    return { source: replay ?? providerSource(outbound, route.url, urlByWire), baseUrl: route.url };
  }
  const mock = dialectOf(trial.harness, trial.task.agent.options);
  if (!mockLlm || !mock) throw new Error('there is no scripted model');
  // A real model learns paths and addresses from its prompt; a script has placeholders for them.
  const fill = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? trial.sandbox.inside(fillPlaceholders(trial, value)) : value;
  const steps = JSON.parse(JSON.stringify(trial.task.mock ?? []), fill);
  const server = await mockLlm.serve({ steps, wire: mock.wire, call: (step) => mock.call(step, folders) });
  return { source: replay ?? providerSource(outbound, server.url), baseUrl: server.url, close: () => server.close() };
}

function withPlaceholders(
  trial: Trial,
  route: ModelRoute,
  { keys, url }: Gateway,
): Pick<AgentModel, 'context' | 'variables'> {
  const { task, harness, env, mock, replay } = trial;
  const names = keyVariablesOf(task, harness);
  const real = names.flatMap((name) => {
    const key = env[name]?.trim();
    return key && !mock ? [{ name, key }] : [];
  });
  const placeholders = real.map(({ name, key }) => [name, keys.placeholderFor(key)]);
  // The task may pass a key on under another name, or inside a longer value.
  const named = Object.entries(namedVariables(trial)).map(([name, value]) => [name, keys.hide(value)]);
  if (route.kind !== 'provider') {
    const apiKey = keys.placeholderFor(real[0]?.key ?? DUMMY_KEY);
    const endpoint = { url, apiKey, headers: costTagHeaders(trial), scripted: mock };
    return { context: { endpoint }, variables: Object.fromEntries(named) };
  }
  // A harness calls no model without a key.
  if (replay && real.length === 0 && names[0]) placeholders.push([names[0], keys.placeholderFor(DUMMY_KEY)]);
  return { context: { providerUrl: url }, variables: Object.fromEntries([...named, ...placeholders]) };
}

/** The agent holds the real key here, since nothing stands between it and its model to put one in. */
function unmetered(trial: Trial, route: Extract<ModelRoute, { kind: 'tunnel' | 'unknown' }>): AgentModel {
  const { task, harness, env, mock } = trial;
  const configured = task.agent.endpoint;
  const apiKey = (!mock && configured?.api_key_env && env[configured.api_key_env]) || DUMMY_KEY;
  const endpoint = configured && { url: configured.url, apiKey, headers: costTagHeaders(trial), scripted: false };
  const needsKeys = !mock && !configured && !(route.kind === 'tunnel' && route.cloud);
  return {
    context: { endpoint },
    variables: { ...namedVariables(trial), ...pick(env, needsKeys ? keyVariablesOf(task, harness) : []) },
    exits: [],
    hosts: route.kind === 'tunnel' ? route.hosts : [],
    close: async () => undefined,
  };
}

/** Percent-encoded, so that no tag can end the header or mean something to a harness's configuration. */
function costTagHeaders({ task }: Trial): Record<string, string> {
  const encoded = new URLSearchParams(task.agent.endpoint?.cost_tags ?? {}).toString();
  return encoded ? { 'x-bench-cost-tags': encoded } : {};
}
