import type { Duplex } from 'node:stream';
import {
  type Address,
  addressOf,
  covers,
  FilteringProxy,
  isLoopback,
  type Outbound,
  parseRule,
  showAddress,
  splice,
} from '@bench/gateway';
import type { ResolvedNetwork } from '../../plan/settings/network.js';
import { containerOf } from '../../plan/settings/sandbox.js';
import { REGISTRIES, REGISTRY_HOSTS } from '../../spec/schema/network.js';
import type { NetworkExit } from '../../spec/spi/sandbox.js';
import type { NetworkRecord } from '../../spec/stored/network.js';
import type { AgentNeeds, CommandNetwork, Trial, TrialNetwork } from '../context/trial.js';
import { mirrorsOf } from './mirrors.js';
import { certificateVariables, companyProxyVariables, filteringProxyVariables } from './variables.js';

/** Inside a closed network, below the ports that trials lease. */
const PROXY: Address = { host: '127.0.0.1', port: 16_999 };
const MAX_LISTED = 200;
const MAX_HOST_LENGTH = 260;

function addressesOf(urls: readonly (string | undefined)[]): string[] {
  return urls.flatMap((text) => {
    const url = URL.parse(text ?? '');
    return url?.hostname ? showAddress(addressOf(url)) : [];
  });
}

/** One trial's network: what its commands may reach, and what they asked for. */
export class Network implements TrialNetwork {
  readonly mode: NetworkRecord['mode'];
  private readonly reached = new Set<string>();
  private readonly refused = new Set<string>();
  private readonly connections = new Set<Duplex>();

  constructor(
    private readonly setting: ResolvedNetwork,
    private readonly outbound: Outbound,
  ) {
    this.mode = setting.mode;
  }

  forCommand(trial: Trial, agent?: AgentNeeds): CommandNetwork {
    if (this.mode === 'open') return this.openFor(trial, agent);
    const { allow = [] } = this.setting;
    const mirrors = allow.includes(REGISTRIES) ? mirrorsOf(trial.env) : undefined;
    const listed = [
      ...allow.filter((rule) => rule !== REGISTRIES),
      ...(mirrors ? [...REGISTRY_HOSTS, ...mirrors.hosts] : []),
    ];
    const servers = addressesOf([trial.server?.url]);
    const rules = [...listed, ...servers, ...(agent?.hosts ?? [])];

    const note = (target: Address, isAllowed: boolean): void => {
      const hosts = isAllowed ? this.reached : this.refused;
      if (!isAllowed && agent?.providerUrl && URL.parse(agent.providerUrl)?.hostname === target.host) return;
      if (isAllowed && servers.some((server) => covers(server, target))) return;
      const host = trial.redactor.text(showAddress(target)).slice(0, MAX_HOST_LENGTH);
      if (hosts.size < MAX_LISTED) hosts.add(host);
      if (!isAllowed) agent?.onRefused?.(host);
    };
    const proxy = new FilteringProxy({ rules, outbound: this.outbound, onRequest: note });
    const exits: NetworkExit[] = [
      { ...PROXY, accept: (connection) => proxy.accept(connection) },
      ...(agent?.exits ?? []),
      ...rules.flatMap((rule) => this.loopbackExit(rule, note) ?? []),
    ];
    const leavesMachine = rules.some((rule) => !isLoopback(parseRule(rule).host));
    return {
      exits: this.tracked(exits),
      env: {
        ...filteringProxyVariables(`http://${showAddress(PROXY)}`),
        // Node reads the proxy variables only when told to.
        ...(leavesMachine && { NODE_USE_ENV_PROXY: '1', ...certificateVariables(trial) }),
        ...mirrors?.variables,
      },
    };
  }

  record(): NetworkRecord {
    const { mode, allow } = this.setting;
    return { mode, ...(allow && { allow }), reached: [...this.reached].sort(), refused: [...this.refused].sort() };
  }

  close(): void {
    for (const connection of this.connections) connection.destroy();
  }

  private openFor(trial: Trial, agent: AgentNeeds | undefined): CommandNetwork {
    const { task, sandbox, server } = trial;
    const proxies = companyProxyVariables(trial.env);
    const env = { ...proxies, ...certificateVariables(trial) };
    if (!(containerOf(task.sandbox)?.keep_processes && sandbox.closesNetwork)) return { env };
    // On the host's loopback, one trial's server would take another's port and answer its tests. So this container has
    // its own, with exits to what bench knows that the command needs there.
    const forAgent = agent ? [task.agent.endpoint?.url] : [];
    const needed = addressesOf([server?.url, proxies.http_proxy, proxies.https_proxy, proxies.all_proxy, ...forAgent]);
    const exits = [...needed, ...(agent?.hosts ?? [])].flatMap((rule) => this.loopbackExit(rule) ?? []);
    return { env, exits: this.tracked([...(agent?.exits ?? []), ...exits]) };
  }

  /** A port of this machine is given at the same address inside, so that it works for any protocol. */
  private loopbackExit(rule: string, note?: (target: Address, isAllowed: true) => void): NetworkExit | undefined {
    const { host, port } = parseRule(rule);
    if (!isLoopback(host) || port === undefined) return undefined;
    return {
      host: host === 'localhost' ? '127.0.0.1' : host,
      port,
      accept: (inside) => {
        note?.({ host, port }, true);
        this.outbound.connect({ host, port }).then(
          (outside) => (inside.destroyed ? outside.destroy() : splice(inside, this.track(outside))),
          () => inside.destroy(),
        );
      },
    };
  }

  /** One exit for each address, whose connections end with the trial. */
  private tracked(exits: readonly NetworkExit[]): NetworkExit[] {
    const distinct = new Map(exits.map((exit) => [showAddress(exit), exit])).values();
    return [...distinct].map((exit) => ({ ...exit, accept: (connection) => exit.accept(this.track(connection)) }));
  }

  private track(connection: Duplex): Duplex {
    this.connections.add(connection);
    return connection.on('error', () => {}).once('close', () => this.connections.delete(connection));
  }
}
