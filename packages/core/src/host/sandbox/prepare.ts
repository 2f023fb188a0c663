import { join } from 'node:path';
import { harnessOf, type Registry, sandboxOf } from '../../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../../plan/scope/problems.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { OtherPlaces } from '../../plan/withheld.js';
import type { Mount, SandboxReadiness } from '../../spec/spi/sandbox.js';
import type { Problem } from '../../system/errors.js';
import type { TrialFolders } from '../../system/files/folders.js';
import { containsPath } from '../../system/files/paths.js';
import { startProcess } from '../../system/processes/process.js';
import type { Environment } from '../../system/processes/program.js';
import { type User, userFor } from '../../system/processes/user.js';
import { prepareTracing, type Tracing } from './strace.js';
import type { TrialSandbox } from './trial-sandbox.js';
import { Views } from './views.js';

interface SandboxHost extends OtherPlaces {
  registry: Registry;
  env: Environment;
  workspacesDir: string;
}

interface SandboxedTrial {
  id: string;
  task: ResolvedTask;
  folders: TrialFolders;
}

/** The sandboxes that a set of tasks asks for, checked on this machine. */
export interface Sandboxes {
  problems: Problem[];
  warnings: string[];
  open(trial: SandboxedTrial): TrialSandbox;
}

interface Choice {
  name: string;
  readiness: SandboxReadiness;
}

export async function prepareSandboxes(tasks: readonly ResolvedTask[], host: SandboxHost): Promise<Sandboxes> {
  const { registry, env, workspacesDir } = host;
  const warnings = new Set<string>();
  const problems: Problem[] = [];
  const choices = new Map<string, Choice>();
  const tracings = new Map<number | undefined, Tracing>();

  const requestOf = (task: ResolvedTask) => {
    const program = harnessOf(registry, task).program(task.agent, task.dir);
    const { name, options = {} } = task.sandbox;
    return { name: program?.remote ? 'none' : name, options, user: userFor(program) };
  };
  const choose = async (name: string, options: unknown, user: User | undefined): Promise<Choice> => {
    if (name !== 'auto')
      return { name, readiness: await sandboxOf(registry, name).prepare(options, { env, user, workspacesDir }) };
    const best = await choose('bubblewrap', options, user);
    if ('open' in best.readiness) return best;
    const { reason, fix } = best.readiness;
    warnings.add(`agents run with no sandbox, and can read and write all that you can: ${reason}; ${fix}`);
    return choose('none', options, user);
  };

  for (const task of tasks) {
    const request = requestOf(task);
    const key = JSON.stringify(request);
    const choice = choices.get(key) ?? (await choose(request.name, request.options, request.user));
    choices.set(key, choice);
    if (task.policy.observe === 'syscalls') {
      const tracing = tracings.get(request.user?.uid) ?? (await prepareTracing(env, request.user));
      tracings.set(request.user?.uid, tracing);
      if ('reason' in tracing) {
        const message = `system calls cannot be observed: ${tracing.reason}`;
        const fix = `${tracing.fix}, or set policy.observe to events`;
        problems.push(problemAt(task, 'policy.observe', { message, fix }));
      }
    }
    const { readiness } = choice;
    const program = harnessOf(registry, task).program(task.agent, task.dir);
    const refusal = 'open' in readiness ? program && readiness.refuseProgram?.(program.command) : readiness;
    if (!refusal) continue;
    const { reason, fix } = refusal;
    const origin = task.origins.sandbox ?? task.origins['sandbox.use'] ?? task.origins['sandbox.container'];
    const message = `the sandbox "${choice.name}" cannot be used: ${reason}`;
    problems.push({ ...problemAt(task, 'sandbox', { message, fix }), ...origin });
  }

  const views = new Views(tasks, host);
  return {
    problems: mergeProblems(problems, ({ message }) => message),
    warnings: [...warnings],
    open(trial) {
      const request = requestOf(trial.task);
      const tracing = trial.task.policy.observe === 'syscalls' ? tracings.get(request.user?.uid) : undefined;
      const strace = tracing && 'strace' in tracing ? tracing.strace : undefined;
      return { ...openSandbox(choices.get(JSON.stringify(request)), views, trial), strace };
    },
  };
}

function openSandbox(choice: Choice | undefined, views: Views, { id, task, folders }: SandboxedTrial): TrialSandbox {
  if (!choice || !('open' in choice.readiness)) throw new Error(`no sandbox was prepared for the task ${task.id}`);
  const { workspace, home, temp } = folders;
  const scratch = join(folders.scratch, 'sandbox');
  const session = choice.readiness.open({ id, taskDir: task.dir, workspace, home, temp, scratch, spawn: startProcess });
  const adapterPaths: string[] = [];
  let agentView: Mount[] | undefined;
  return {
    name: choice.name,
    show: (paths) => void adapterPaths.push(...paths),
    fillWorkspace: session.fillWorkspace?.bind(session),
    readContainerText: async (path) => session.readText?.(path),
    start: async (spec, role = 'agent') => {
      if (spec.fresh && !session.readText) throw new Error(`the sandbox "${choice.name}" is no container`);
      return session.start({
        ...spec,
        role,
        mounts({ system }) {
          const view = views.of(task, folders, {
            ...spec,
            role,
            system,
            readable: role === 'agent' ? adapterPaths : [],
          });
          if (role === 'agent') agentView = view;
          return view;
        },
      });
    },
    showed(path) {
      const type = agentView ? agentView.findLast((mount) => containsPath(mount.path, path))?.type : 'read';
      return type === 'read' || type === 'write';
    },
    close: async () => session.close?.(),
  };
}
