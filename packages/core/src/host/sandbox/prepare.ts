import { tmpdir } from 'node:os';
import { bubblewrap } from '../../builtin/sandboxes/bubblewrap.js';
import { TRACEABLE_SANDBOXES } from '../../plan/checks/sandbox.js';
import { harnessOf, type Registry, sandboxOf } from '../../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../../plan/scope/problems.js';
import type { ResolvedNetwork } from '../../plan/settings/network.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { OtherPlaces } from '../../plan/withheld.js';
import type { ScriptedModel } from '../../spec/spi/mock.js';
import type { SandboxReadiness } from '../../spec/spi/sandbox.js';
import type { Problem } from '../../system/errors.js';
import type { Environment } from '../../system/processes/program.js';
import { userFor } from '../../system/processes/user.js';
import { prepareTracing, type Tracing } from './strace.js';
import { openSandbox, type SandboxedTrial, type TrialSandbox } from './trial-sandbox.js';
import { Views } from './views.js';

interface SandboxHost extends OtherPlaces {
  registry: Registry;
  env: Environment;
  workspacesDir: string;
  mockLlm?: ScriptedModel;
  isTrusted?: boolean;
  onProgress?(message: string): void;
}

/** The sandboxes that a set of tasks asks for, checked on this machine. */
export interface Sandboxes {
  problems: Problem[];
  warnings: string[];
  /** The sandbox that a task gets here, which settles `auto`. */
  nameOf(task: ResolvedTask): string | undefined;
  /** The network that a task gets here. */
  networkOf(task: ResolvedTask): ResolvedNetwork;
  open(trial: SandboxedTrial): TrialSandbox;
}

interface Choice {
  name: string;
  readiness: SandboxReadiness;
}

export async function prepareSandboxes(tasks: readonly ResolvedTask[], host: SandboxHost): Promise<Sandboxes> {
  const { registry, env, workspacesDir, onProgress } = host;
  const warnings = new Set<string>();
  const problems: Problem[] = [];
  const choices = new Map<string, Choice>();
  const tracings = new Map<number | undefined, Tracing>();

  const requestOf = (task: ResolvedTask) => {
    const program = harnessOf(registry, task).program(task.agent, task.dir);
    const { name, options = {} } = task.sandbox;
    const mayFallBack = host.mockLlm !== undefined || (host.isTrusted ?? !program);
    return { name: program?.remote ? 'none' : name, options, user: userFor(program), mayFallBack };
  };
  const choose = async (request: ReturnType<typeof requestOf>): Promise<Choice> => {
    const { name, options, user } = request;
    if (name !== 'auto')
      return {
        name,
        readiness: await sandboxOf(registry, name).prepare(options, { env, user, workspacesDir, onProgress }),
      };
    const best = await choose({ ...request, name: 'bubblewrap' });
    if ('open' in best.readiness) return best;
    const { reason, fix } = best.readiness;
    if (!request.mayFallBack) {
      const refusal = `none works here, and the agent or its code would run with all of your rights: ${reason}`;
      return { name, readiness: { reason: refusal, fix } };
    }
    warnings.add(`agents run with no sandbox, and can read and write all that you can: ${reason}; ${fix}`);
    return choose({ ...request, name: 'none' });
  };

  for (const task of tasks) {
    const request = requestOf(task);
    const key = JSON.stringify(request);
    const choice = choices.get(key) ?? (await choose(request));
    choices.set(key, choice);
    const { observe } = task.policy;
    const program = harnessOf(registry, task).program(task.agent, task.dir);
    if (observe === 'syscalls' || (program && mayTrace(task, choice, program.remote))) {
      const tracing = tracings.get(request.user?.uid) ?? (await prepareTracing(env, request.user));
      tracings.set(request.user?.uid, tracing);
      if (observe && 'reason' in tracing) {
        const message = `system calls cannot be observed: ${tracing.reason}`;
        const fix = `${tracing.fix}, or set policy.observe to events`;
        problems.push(problemAt(task, 'policy.observe', { message, fix }));
      }
    }
    const { readiness } = choice;
    if ('open' in readiness && !readiness.closesNetwork && task.network.mode !== 'open' && !task.network.isDefault) {
      const message = `cannot be closed ${program?.remote ? 'for an agent that runs elsewhere' : `in the sandbox "${choice.name}" here`}`;
      const fix = 'use bubblewrap or a container on Linux, or write network: open';
      const origin = task.origins.network ?? task.origins['network.allow'];
      problems.push({ ...problemAt(task, 'network', { message, fix }), ...origin });
    }
    const refusal = 'open' in readiness ? program && readiness.refuseProgram?.(program.command) : readiness;
    if (!refusal) continue;
    const { reason, fix } = refusal;
    const origin =
      task.origins.sandbox ??
      task.origins['sandbox.use'] ??
      task.origins['sandbox.container'] ??
      task.origins['sandbox.build'];
    const message = `the sandbox "${choice.name}" cannot be used: ${reason}`;
    problems.push({ ...problemAt(task, 'sandbox', { message, fix }), ...origin });
  }

  const views = new Views(tasks, host);
  const choiceOf = (task: ResolvedTask): Choice | undefined => choices.get(JSON.stringify(requestOf(task)));
  return {
    problems: mergeProblems(problems, ({ message }) => message),
    warnings: [...warnings],
    nameOf: (task) => choiceOf(task)?.name,
    networkOf(task) {
      const readiness = choiceOf(task)?.readiness;
      return readiness && 'open' in readiness && readiness.closesNetwork ? task.network : { mode: 'open' };
    },
    open(trial) {
      const { task } = trial;
      const choice = choiceOf(task);
      if (!choice || !('open' in choice.readiness)) throw new Error(`no sandbox was prepared for the task ${task.id}`);
      const { remote } = harnessOf(registry, task).program(task.agent, task.dir) ?? {};
      const tracing = mayTrace(task, choice, remote) ? tracings.get(requestOf(task).user?.uid) : undefined;
      const strace = tracing && 'strace' in tracing ? tracing.strace : undefined;
      return { ...openSandbox(choice.name, choice.readiness, views, trial), strace };
    },
  };
}

/** Why `sandbox: auto` finds no sandbox on this machine, and what to do about it. */
export async function sandboxObstacle(env: Environment): Promise<{ reason: string; fix: string } | undefined> {
  const readiness = await bubblewrap.prepare({}, { env, workspacesDir: tmpdir() });
  return 'open' in readiness ? undefined : readiness;
}

function mayTrace({ policy }: ResolvedTask, { name }: Choice, isRemote = false): boolean {
  return policy.observe !== 'events' && TRACEABLE_SANDBOXES.includes(name) && !isRemote;
}
