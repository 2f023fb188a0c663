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
    if (this.mode === 'open') return { env: { ...companyProxyVariables(trial.env), ...certificateVariables(trial) } };
    const { allow = [] } = this.setting;
    const mirrors = allow.includes(REGISTRIES) ? mirrorsOf(trial.env) : undefined;
    const listed = [
      ...allow.filter((rule) => rule !== REGISTRIES),
      ...(mirrors ? [...REGISTRY_HOSTS, ...mirrors.hosts] : []),
    ];
    const urls = [trial.server?.url ?? [], agent?.serverUrls ?? []].flat();
    const servers = urls.map((url) => showAddress(addressOf(new URL(url))));
    const rules = [...listed, ...servers, ...(agent?.hosts ?? [])];

    const note = (target: Address, isAllowed: boolean): void => {
      const hosts = isAllowed ? this.reached : this.refused;
      if (!isAllowed && agent?.providerUrl && URL.parse(agent.providerUrl)?.hostname === target.host) return;
      if (isAllowed && servers.some((server) => covers(server, target))) return;
      if (hosts.size < MAX_LISTED) hosts.add(trial.redactor.text(showAddress(target)).slice(0, MAX_HOST_LENGTH));
    };
    const proxy = new FilteringProxy({ rules, outbound: this.outbound, onRequest: note });
    const exits: NetworkExit[] = [
      { ...PROXY, accept: (connection) => proxy.accept(connection) },
      ...(agent?.exits ?? []),
      ...rules.flatMap((rule) => this.loopbackExit(rule, note) ?? []),
    ];
    const leavesMachine = rules.some((rule) => !isLoopback(parseRule(rule).host));
    return {
      exits: [...new Map(exits.map((exit) => [showAddress(exit), this.tracked(exit)])).values()],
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

  /** A port of this machine is given at the same address inside, so that it works for any protocol. */
  private loopbackExit(rule: string, note: (target: Address, isAllowed: true) => void): NetworkExit | undefined {
    const { host, port } = parseRule(rule);
    if (!isLoopback(host) || port === undefined) return undefined;
    return {
      host: host === 'localhost' ? '127.0.0.1' : host,
      port,
      accept: (inside) => {
        note({ host, port }, true);
        this.outbound.connect({ host, port }).then(
          (outside) => (inside.destroyed ? outside.destroy() : splice(inside, this.track(outside))),
          () => inside.destroy(),
        );
      },
    };
  }

  private tracked(exit: NetworkExit): NetworkExit {
    return { ...exit, accept: (connection) => exit.accept(this.track(connection)) };
  }

  private track(connection: Duplex): Duplex {
    this.connections.add(connection);
    return connection.on('error', () => {}).once('close', () => this.connections.delete(connection));
  }
}
