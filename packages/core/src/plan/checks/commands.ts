import { join, normalize, relative } from 'node:path';
import type { KeyPath } from '../../system/data/key-path.js';
import { statOf } from '../../system/files/paths.js';
import { isAllowed } from '../scope/allowlist.js';
import { report } from '../scope/scope.js';
import { evaluationsOf } from '../settings/evaluation.js';
import { containerOf } from '../settings/sandbox.js';
import type { Check } from './check.js';

/** A dummy path: no trial exists yet, and the allowlist's answer does not depend on where the workspace is. */
const WORKSPACE = '/bench/no-trial-yet/workspace';

/** Checks that the agent's modules exist, and that each command run for the task is in `command_allowlist`. */
export const checkCommands: Check = (scope, { task, harness, optionsValid }) => {
  const { allowlist, setup } = task;
  const modules = Object.entries((optionsValid && harness.modules?.(task.agent.options)) || {}).map(([name, path]) => ({
    key: ['agent', 'options', name],
    written: path.replace('{{task_dir}}/', ''),
    file: normalize(path.replace('{{task_dir}}', () => task.dir)),
  }));
  for (const { key, file } of modules) {
    if (statOf(file)?.isFile()) continue;
    report(scope, key, {
      message: `there is no file ${file}`,
      fix: "give the module's path from the task's folder, with its extension",
    });
  }
  if (!allowlist) return;
  const allows = (program: string): boolean => isAllowed(task, program, WORKSPACE);
  const refuse = (key: KeyPath, shown: string, entry: string): void =>
    report(scope, key, {
      kind: 'security',
      message: `"${shown}" is not in command_allowlist`,
      fix: `add ${entry} to command_allowlist in bench.yaml, or run something that it lists`,
    });

  const commands = runsIn(task.agent.options, ['agent', 'options']);
  for (const { name, params, key } of evaluationsOf(task)) {
    const evaluator = scope.resolution.registry.evaluators.get(name);
    if (params === undefined) continue;
    for (const [param, words] of Object.entries(evaluator?.commands?.(params) ?? {})) {
      if (words?.[0] !== undefined) commands.push([[...key, 'params', param], words[0]]);
    }
  }
  for (const server of task.mcp_servers ?? []) {
    const word = 'run' in server && server.run[0];
    if (word)
      commands.push([['agent', 'mcp_servers', server.name, 'run'], typeof word === 'string' ? word : word.path]);
  }
  if (task.agent.program) commands.push([['agent', 'program'], task.agent.program]);
  const preparer = task.prepare?.run[0];
  if (preparer) commands.push([['prepare', 'run'], preparer]);
  const solver = task.solution_run?.[0];
  if (solver) commands.push([['solution_run'], solver]);
  const server = task.server?.command?.[0];
  if (server) commands.push([['server', 'command'], server]);
  for (const [key, program] of commands) if (!allows(program)) refuse(key, program, `"${program}"`);
  for (const { key, written, file } of [...modules, ...(setup ? [{ ...setup, key: ['setup'] }] : [])]) {
    if (!allows('node') && !allows(file)) refuse(key, written, `"./${relative(allowlist.dir, file)}" or "node"`);
  }
  const { build } = containerOf(task.sandbox) ?? {};
  const dockerfile = build && join(build, 'Dockerfile');
  if (dockerfile && !allows('sh') && !allows(dockerfile)) {
    refuse(['sandbox', 'build'], 'Dockerfile', `"./${relative(allowlist.dir, dockerfile)}" or "sh"`);
  }
};

/** In any harness's options, an argument list is called `run`. */
function runsIn(value: unknown, path: KeyPath): [key: KeyPath, program: string][] {
  if (typeof value !== 'object' || value === null) return [];
  if (path.at(-1) === 'run' && Array.isArray(value) && typeof value[0] === 'string') return [[path, value[0]]];
  return Object.entries(value).flatMap(([key, item]) =>
    runsIn(item, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}
