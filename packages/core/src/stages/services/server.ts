import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { leaseAddress } from '../../host/port-lease.js';
import { fixedUrl, loopbackUrl, portOf, type ServerChoice } from '../../host/servers/address.js';
import { notReady } from '../../host/servers/readiness.js';
import type { ResolvedServer } from '../../plan/settings/server.js';
import { openOutputLog } from '../../records/secrets/output-log.js';
import { messageOf } from '../../system/errors.js';
import type { TrialFolders } from '../../system/files/folders.js';
import { describeExit, startProcess, type TrialProcess } from '../../system/processes/process.js';
import { taskEnvironment } from '../context/environment.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial, TrialServer } from '../context/trial.js';

const POLL_MS = 50;

/** The product's server or an MCP server broke, which is no failure of the agent's. */
export class ServerFault extends Error {}

export class ProductServer implements TrialServer {
  readonly url: string;
  readonly configFile: string | undefined;
  private readonly home: string;
  private process: TrialProcess | undefined;
  private gone: Promise<void> | undefined;
  private ending: string | undefined;
  private endTurn: (() => void) | undefined;

  constructor(
    private readonly server: ResolvedServer,
    private readonly choice: ServerChoice,
    { port, folders }: { port: number; folders: TrialFolders },
  ) {
    this.url = fixedUrl(server, choice) ?? loopbackUrl(port);
    this.home = join(folders.scratch, 'server');
    this.configFile = server.config && join(this.home, server.config.name);
  }

  async open(trial: Trial): Promise<void> {
    if (fixedUrl(this.server, this.choice)) this.endTurn = await leaseAddress(this.url, trial.signal);
    trial.signal.throwIfAborted();
    if (this.choice.start) await this.start(trial);

    const { path, timeout_seconds } = this.server.ready;
    const deadline = performance.now() + timeout_seconds * 1000;
    for (let reason = await notReady(this.url, path); reason; reason = await notReady(this.url, path)) {
      if (this.ending) throw this.fault(`${this.ending} before it was ready`);
      if (performance.now() > deadline) throw this.fault(`was not ready in ${timeout_seconds} s (${reason})`);
      await sleep(POLL_MS, undefined, { signal: trial.signal });
    }
  }

  async assertAlive(): Promise<void> {
    if (await notReady(this.url)) throw this.fault(`${this.ending ?? 'stopped listening'} during the trial`);
  }

  async close(): Promise<void> {
    this.process?.terminate();
    await this.gone;
    this.endTurn?.();
  }

  private fault(what: string): ServerFault {
    return new ServerFault(`the server at ${this.url} ${what}${this.process ? '; see server.log' : ''}`);
  }

  private async start(trial: Trial): Promise<void> {
    // Another process on the port would pass the readiness check.
    if (!(await notReady(this.url))) throw this.fault('cannot start: its port is in use');
    mkdirSync(this.home, { recursive: true });
    const { config, command: words = [] } = this.server;
    // For the server, `{{port}}` and BENCH_PORT are the port that it listens on, even if that is a fixed one.
    const served = { ...trial, identity: { ...trial.identity, port: portOf(this.url) } };
    if (config && this.configFile) writeFileSync(this.configFile, fillPlaceholders(served, config.text));
    const [command = '', ...args] = words.map((word) => fillPlaceholders(served, word));
    const log = openOutputLog(join(trial.dir, 'server.log'), trial.redactor);
    try {
      const env = { ...taskEnvironment(served), HOME: this.home, TMPDIR: this.home };
      this.process = await startProcess({ command, args, cwd: trial.task.dir, env, ...log.listeners });
    } catch (error) {
      log.close();
      throw this.fault(`cannot start: ${messageOf(error)}`);
    }
    this.gone = this.process.finished.then(describeExit, messageOf).then((ending) => {
      this.ending = ending;
      log.close();
    });
  }
}
