import { dirname, join, resolve } from 'node:path';
import type { z } from 'zod';
import { layerSchema } from '../../spec/schema/layer.js';
import { type ProjectFile, projectSchema } from '../../spec/schema/project.js';
import type { ModelPrice } from '../../spec/spi/usage.js';
import { checkAgainst } from '../../system/data/faults.js';
import { type KeyPath, nest } from '../../system/data/key-path.js';
import { readYaml } from '../../system/data/yaml.js';
import { type Problem, resolutionError } from '../../system/errors.js';
import { namesIn, statOf, userPath } from '../../system/files/paths.js';
import type { Environment } from '../../system/processes/program.js';
import { settingLayer } from './defines.js';
import { type CheckedDocument, checkDocument } from './document.js';
import { defaultsLayers, type Layer, type Origin } from './layer.js';
import { loadVariables, type Variable, type Variables } from './variables.js';

/** Paths are absolute. */
interface ProjectSettings {
  /** Where tasks are looked for when no path is given. */
  tasks: string[];
  results_dir: string;
  workspaces_dir?: string;
  concurrency: number;
  trials: number;
  retries: number;
  budget_usd?: number;
  prices: Record<string, ModelPrice>;
  judge?: ProjectFile['judge'];
  history: Required<NonNullable<ProjectFile['history']>>;
  /** Absolute paths of modules, and names of packages. */
  plugins: string[];
  /** As written. */
  command_allowlist?: string[];
  /** As written. */
  prompts?: ProjectFile['prompts'];
  variables?: ProjectFile['variables'];
}

export interface Project {
  file?: string;
  /** The folder of `file`, or else the working directory. */
  dir: string;
  /** The variables of `.env`, overridden by the host's. */
  env: Record<string, string>;
  envFile: Record<string, string>;
  settings: ProjectSettings;
  /** For each setting that is not at its default. */
  settingOrigins: Record<string, Origin>;
  /** The lowest layers of every task: the file's `defaults`, then the variables that override them. */
  defaults: Layer[];
  /** Where a key stands in `file`. */
  lineOf?: Layer['lineOf'];
}

const FILE_NAMES = ['bench.yaml', 'bench.yml'];

const asNumber = (text: string): unknown => (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text));

type Reading = (text: string, pathOf: (text: string) => string) => unknown;

const SETTING_VARIABLES: Record<string, [key: keyof ProjectFile, read: Reading]> = {
  BENCH_RESULTS_DIR: ['results_dir', (text, pathOf) => pathOf(text)],
  BENCH_WORKSPACES_DIR: ['workspaces_dir', (text, pathOf) => pathOf(text)],
  BENCH_CONCURRENCY: ['concurrency', asNumber],
  BENCH_TRIALS: ['trials', asNumber],
  BENCH_RETRIES: ['retries', asNumber],
  BENCH_BUDGET_USD: ['budget_usd', asNumber],
};

const DEFAULT_VARIABLES: Record<string, [path: string[], read: (text: string) => unknown]> = {
  BENCH_HARNESS: [['agent', 'harness'], String],
  BENCH_MODEL: [['agent', 'model'], String],
  BENCH_VARIANT: [['agent', 'variant'], String],
  BENCH_TIMEOUT_SECONDS: [['limits', 'timeout_seconds'], asNumber],
};

/**
 * The nearest `bench.yaml` at or above `cwd`, with the `.env` beside it and the `BENCH_*` variables.
 * @throws TaskResolutionError
 */
export function loadProject(host: { cwd: string; env: Environment }): Project {
  const problems: Problem[] = [];
  const cwd = resolve(host.cwd);
  const file = findProjectFile(cwd, problems);
  const dir = file ? dirname(file) : cwd;
  const document = file ? readProject(file, problems) : undefined;
  const variables = loadVariables(dir, cwd, host.env, problems);
  const { values, origins } = overridden(document, variables, problems);
  const defaults = [
    ...(document ? defaultsLayers(document, 'project defaults') : []),
    ...variableLayers(variables, problems),
  ];
  const { env, envFile } = variables;
  const settings = settingsOf(values, dir, env.HOME);
  const lineOf = document?.lineOf;
  if (join(dir, '/').startsWith(join(settings.history.dir, '/'))) {
    problems.push({
      kind: 'invalid',
      file,
      line: lineOf?.(['history', 'dir']),
      key: 'history.dir',
      message: 'holds the whole project, and is hidden from agents',
      fix: 'give the history a folder of its own',
    });
  }
  if (problems.length > 0) throw resolutionError(problems);
  return { file, dir, env, envFile, settings, settingOrigins: origins, defaults, lineOf };
}

function findProjectFile(dir: string, problems: Problem[]): string | undefined {
  const alike = namesIn(dir).filter((name) => FILE_NAMES.includes(name.toLowerCase()));
  // A folder's permissions may allow reading its files but not listing them.
  const [name, second] = alike.length > 0 ? alike : FILE_NAMES.filter((known) => statOf(join(dir, known)));
  if (!name) return dirname(dir) === dir ? undefined : findProjectFile(dirname(dir), problems);
  const file = join(dir, name);
  if (second) {
    problems.push({ kind: 'invalid', file, message: `stands beside ${second}`, fix: 'keep one of the two' });
  } else if (!FILE_NAMES.includes(name)) {
    problems.push({
      kind: 'invalid',
      file,
      message: 'has the wrong letter case',
      fix: `rename it to ${name.toLowerCase()}`,
    });
  }
  return file;
}

function readProject(file: string, problems: Problem[]): CheckedDocument<ProjectFile> | undefined {
  const source = readYaml(file, problems);
  const layerOf = ([key]: KeyPath): string => (key === 'defaults' ? 'project defaults' : 'project');
  // Every key is optional, so an empty file just marks the project's folder.
  return (
    source &&
    checkDocument({ ...source, data: source.data ?? {} }, dirname(file), { schema: projectSchema, layerOf }, problems)
  );
}

function overridden(
  document: CheckedDocument<ProjectFile> | undefined,
  variables: Variables,
  problems: Problem[],
): { values: ProjectFile; origins: Record<string, Origin> } {
  const { defaults, version, ...values } = document?.value ?? {};
  const origins: Record<string, Origin> = {};
  for (const key of Object.keys(values))
    origins[key] = { layer: 'project', file: document?.file, line: document?.lineOf?.([key]) };
  for (const [name, [key, read]] of Object.entries(SETTING_VARIABLES)) {
    const variable = variables.lookUp(name);
    if (!variable) continue;
    const given = read(variable.value, (path) => userPath(variable.dir, path, variables.env.HOME));
    Object.assign(values, checkVariable(variable, projectSchema, [key], given, problems));
    origins[key] = variable.origin;
  }
  return { values, origins };
}

function variableLayers(variables: Variables, problems: Problem[]): Layer[] {
  return Object.entries(DEFAULT_VARIABLES).flatMap(([name, [path, read]]) => {
    const variable = variables.lookUp(name);
    if (!variable) return [];
    const { layer, file, line } = variable.origin;
    const value = read(variable.value);
    if (!checkVariable(variable, layerSchema, path, value, problems)) return [];
    const layers = settingLayer(layer, path, value, variable.dir, problems);
    return layers.map((made) => ({ ...made, file, lineOf: () => line }));
  });
}

/** A value may be a key that was pasted in the wrong place, so no problem quotes it. */
function checkVariable<Settings>(
  { value: text, origin }: Variable,
  schema: z.ZodType<Settings>,
  path: readonly string[],
  value: unknown,
  problems: Problem[],
): Settings | undefined {
  const place = { kind: 'invalid', ...origin, key: path.join('.') } as const;
  if (/\s[A-Za-z_]\w*=/.test(text)) {
    const fix = 'give each variable a line of its own, and close each quote';
    problems.push({ ...place, message: 'runs on into another variable', fix });
    return undefined;
  }
  const checked = checkAgainst(schema, nest(path, value));
  problems.push(...checked.faults.map(({ message, rule = message, fix }) => ({ ...place, message: rule, fix })));
  return checked.value;
}

function settingsOf(values: ProjectFile, dir: string, home: string | undefined): ProjectSettings {
  const pathOf = (path: string): string => userPath(dir, path, home);
  const usual = statOf(join(dir, 'tasks'))?.isDirectory() ? 'tasks' : '.';
  return {
    tasks: (values.tasks ?? [usual]).map(pathOf),
    results_dir: pathOf(values.results_dir ?? '.bench/results'),
    workspaces_dir: values.workspaces_dir && pathOf(values.workspaces_dir),
    concurrency: values.concurrency ?? 2,
    trials: values.trials ?? 3,
    retries: values.retries ?? 2,
    budget_usd: values.budget_usd,
    prices: values.prices ?? {},
    judge: values.judge,
    history: {
      dir: pathOf(values.history?.dir ?? 'bench-history'),
      sinks: values.history?.sinks ?? {},
      sink_timeout_seconds: values.history?.sink_timeout_seconds ?? 30,
    },
    command_allowlist: values.command_allowlist,
    prompts: values.prompts,
    variables: values.variables,
    plugins: (values.plugins ?? []).map((name) =>
      /^[.~]/.test(name) || statOf(pathOf(name))?.isFile() ? pathOf(name) : name,
    ),
  };
}
