import { harnessOf, type Registry } from '../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Harness } from '../spec/spi/harness.js';
import type { Problem } from '../system/errors.js';
import type { Environment } from '../system/processes/program.js';
import { userModelOf } from './keys.js';
import { loginOf, RENEW_LOGIN } from './model/login.js';
import { cloudOf, isMetered, routeOf, urlFrom } from './model/route.js';
import type { RunSettings } from './run-context.js';
import type { Sandboxes } from './sandbox/prepare.js';

/** Refuses the tasks whose agent could not reach its model as the user means it to. */
export function modelProblems({ tasks, registry, env, mockLlm, replay }: RunSettings, sandboxes: Sandboxes): Problem[] {
  const problems = tasks.flatMap((task): Problem[] => {
    const harness = harnessOf(registry, task);
    if (!harness.program(task.agent, task.dir)) return [];
    const hosted = sandboxes.networkOf(task).mode === 'open' ? [] : hostedToolProblems(task, harness);
    if (replay && !isMetered(routeOf(task, harness, env, Boolean(mockLlm)))) {
      const message = `cannot be replayed: the model calls of ${harness.name} do not pass bench's gateway with these settings`;
      return [problemAt(task, 'agent.harness', { message, fix: 'leave the task out, with --task or --suite' })];
    }
    return mockLlm || replay
      ? hosted
      : [
          ...hosted,
          ...variableProblems(task, harness, env),
          ...loginProblems(task),
          ...userProblems(task, registry, env),
        ];
  });
  return mergeProblems(problems, ({ message }) => message);
}

function hostedToolProblems(task: ResolvedTask, { hostedTools = [] }: Harness): Problem[] {
  return hostedTools
    .filter((tool) => task.agent.allowed_tools?.includes(tool))
    .map((tool) =>
      problemAt(task, 'agent.allowed_tools', {
        message: `lists ${tool}, which runs on the provider's servers and so reaches past a closed network`,
        fix: `write network: open, or remove ${tool}`,
      }),
    );
}

/** A variable that sends a key elsewhere is never passed over, since the key may be meant for that place alone. */
function variableProblems(task: ResolvedTask, harness: Harness, env: Environment): Problem[] {
  const { agent } = task;
  const provider = agent.endpoint ? undefined : harness.provider?.(agent);
  if (!provider) return [];
  const refuse = (message: string, fix: string): Problem[] => [problemAt(task, 'agent.env', { message, fix })];
  const cloud = cloudOf(provider, env);
  if (cloud) {
    if (agent.env?.includes(cloud)) return [];
    const fix = `list ${cloud} and the cloud's credentials in agent.env, or unset it`;
    return refuse(`${cloud} is set, which sends ${harness.name} to a cloud, and the task does not pass it`, fix);
  }
  const { urlVariable } = provider;
  const url = urlFrom(urlVariable, env);
  if (!url) return [];
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
    return refuse(`${urlVariable} is set, and is not an http or https URL`, 'correct it, or unset it');
  }
  if (!agent.login_file || agent.env?.includes(urlVariable ?? '')) return [];
  return refuse(
    `${urlVariable} is set, and under a login only the harness can follow it`,
    'list it in agent.env, or unset it',
  );
}

function loginProblems(task: ResolvedTask): Problem[] {
  const { login_file } = task.agent;
  const message = login_file && loginOf(login_file, task).fault;
  return message ? [problemAt(task, 'agent.login_file', { message, fix: RENEW_LOGIN })] : [];
}

function userProblems(task: ResolvedTask, registry: Registry, env: Environment): Problem[] {
  const { name, keyVariable } = userModelOf(task, registry) ?? {};
  if (!keyVariable || env[keyVariable]?.trim()) return [];
  return [
    problemAt(task, 'user', { message: `${keyVariable} is not set, so ${name} cannot play the user`, fix: 'set it' }),
  ];
}
